package dev.ergodic.model.internal.family;

import dev.ergodic.core.Variates;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.internal.expr.LogArcIntegral;
import dev.ergodic.model.internal.expr.LogBessel;
import dev.ergodic.model.internal.expr.Node;
import org.apache.commons.rng.UniformRandomProvider;

/** The von Mises distribution of an angle from −π to π. */
public final class VonMises extends Family implements IntervalMass {
    public static final Family FAMILY = new VonMises();

    private static final Bounds CIRCLE = Bounds.between(Real.of(-Math.PI), Real.of(Math.PI));

    /** From this concentration up the law is normal, to within the rounding of the exact method. */
    private static final double NORMAL = 1e7;

    /** Two in three proposals are accepted. */
    private static final int PROPOSALS = 1000;

    private VonMises() {
        super("vonMises", real("location"), positive("concentration"));
    }

    private static Expr logNormaliser(Expr concentration) {
        return Expr.of(Node.of(LogBessel.SCALED_I0, concentration.node())).plus(Math.log(2 * Math.PI));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return a[1].times(LogArcIntegral.cosineDrop(x.minus(a[0]))).minus(logNormaliser(a[1]));
    }

    @Override
    public Constraint support(Expr... a) {
        return CIRCLE;
    }

    /** The rejection method of Best and Fisher (1979). */
    @Override
    public double draw(UniformRandomProvider random, double... a) {
        double kappa = Math.max(a[1], 1e-100);
        if (kappa > NORMAL) {
            return Math.IEEEremainder(a[0] + Variates.normal(random) / Math.sqrt(kappa), 2 * Math.PI);
        }
        double tau = 1 + Math.hypot(1, 2 * kappa);
        double rho = 2 * kappa / (tau + Math.sqrt(2 * tau));
        double r = (1 + rho * rho) / (2 * rho);
        for (int i = 0; i < PROPOSALS; i++) {
            double z = Math.cos(Math.PI * random.nextDouble());
            double cosine = Math.max(-1, Math.min(1, (1 + r * z) / (r + z)));
            double c = kappa * (r - cosine);
            if (Math.log(c) + 1 - c > -Variates.exponential(random)) {
                return Math.IEEEremainder(a[0] + (random.nextBoolean() ? 1 : -1) * Math.acos(cosine), 2 * Math.PI);
            }
        }
        return Double.NaN;
    }

    @Override
    public Expr logMassBetween(Expr from, Expr to, Expr... a) {
        Node integral = Node.of(
                LogArcIntegral.OPERATION,
                from.minus(a[0]).node(),
                to.minus(a[0]).node(),
                a[1].node());
        return Expr.of(integral).minus(logNormaliser(a[1])).min(0);
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return logMassBetween(CIRCLE.lower(), x, a);
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return logMassBetween(x, CIRCLE.upper(), a);
    }
}
