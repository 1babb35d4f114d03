package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;

/** The improper, constant density on the real line. */
public final class Flat extends Family {
    public static final Family FAMILY = new Flat();

    private Flat() {
        super("flat");
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return Real.of(0);
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.REAL;
    }

    @Override
    public boolean isProper() {
        return false;
    }
}
