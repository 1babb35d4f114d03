package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** The positive half of a {@link Symmetric} family about zero. It has the same arguments, less the location. */
public final class Half extends Family {
    public static final Family NORMAL = new Half("halfNormal", Normal.FAMILY, positive("scale"));
    public static final Family CAUCHY = new Half("halfCauchy", Cauchy.FAMILY, positive("scale"));
    public static final Family STUDENT_T =
            new Half("halfStudentT", StudentT.FAMILY, positive("degrees of freedom"), positive("scale"));

    private final Family whole;

    private Half(String name, Family whole, Argument... arguments) {
        super(name, arguments);
        this.whole = whole;
    }

    private static Expr[] centred(Expr[] a) {
        Expr[] all = Arrays.copyOf(a, a.length + 1);
        all[a.length] = a[a.length - 1];
        all[a.length - 1] = Real.of(0);
        return all;
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return whole.logDensity(x, centred(a)).plus(Math.log(2));
    }

    @Override
    public Constraint support(Expr... a) {
        return Bounds.NON_NEGATIVE;
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        return Math.abs(a[a.length - 1] * ((Symmetric) whole).standardDraw(random, a));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        Expr z = x.div(a[a.length - 1]);
        Expr near = ((Symmetric) whole).logMeanDensity(z, a).plus(z.times(2).log());
        return Expr.where(
                z.lessThan(Symmetric.NEAR_CENTRE), near, logSurvival(x, a).log1mExp());
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return whole.logSurvival(x, centred(a)).plus(Math.log(2));
    }
}
