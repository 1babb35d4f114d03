package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Expr;

/** log I₀(x) − x for x > 0, where I₀ is the modified Bessel function of the first kind. */
public final class LogBessel extends Pointwise {
    public static final LogBessel SCALED_I0 = new LogBessel();

    /** The derivative: I₁(x) / I₀(x) − 1. */
    private static final LogBessel SLOPE = new LogBessel();

    private static final double ASYMPTOTIC = 25;

    private LogBessel() {}

    /** The series are DLMF 10.25.2 and 10.40.1. */
    @Override
    public double apply(double x, double unused, double alsoUnused) {
        boolean small = x < ASYMPTOTIC;
        double term0 = 1;
        double term1 = small ? x / 2 : 1;
        double sum = 1;
        double difference = term1 - term0;
        for (int k = 1; k < 2 * ASYMPTOTIC && term0 > 1e-18 * sum; k++) {
            double odd = (2.0 * k - 1) * (2 * k - 1);
            term0 *= small ? x * x / (4.0 * k * k) : odd / (8 * k * x);
            term1 *= small ? x * x / (4.0 * k * (k + 1)) : (odd - 4) / (8 * k * x);
            sum += term0;
            difference += term1 - term0;
        }
        return this == SLOPE ? difference / sum : Math.log(sum) - (small ? x : Math.log(2 * Math.PI * x) / 2);
    }

    @Override
    public Node partial(Node node, int input) {
        if (this == SCALED_I0) {
            return Node.of(SLOPE, node.input(0));
        }
        Expr slope = Expr.of(node);
        return slope.times(slope.plus(2))
                .plus(slope.plus(1).div(Expr.of(node.input(0))))
                .negate()
                .node();
    }
}
