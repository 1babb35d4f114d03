package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Expr;

/** The logarithm of the integral of exp(κ(cos t − 1)) over at most one turn. The inputs are its two ends, and κ. */
public final class LogArcIntegral extends Smooth {
    public static final LogArcIntegral OPERATION = new LogArcIntegral();

    private static final double STEP = 1.0 / 32;
    private static final double[] NODES = new double[211];
    private static final double[] WEIGHTS = new double[NODES.length];

    static {
        // The tanh-sinh rule on (0, 1), whose nodes crowd at the ends, where the integrand has its peak.
        for (int i = 0; i < NODES.length; i++) {
            double v = (i - (NODES.length - 1) / 2.0) * STEP;
            double odds = Math.exp(Math.PI * Math.sinh(v));
            NODES[i] = odds / (1 + odds);
            WEIGHTS[i] = STEP * Math.PI * Math.cosh(v) * NODES[i] / (1 + odds);
        }
    }

    private LogArcIntegral() {}

    /** Returns cos t − 1, accurately near zero. */
    public static Expr cosineDrop(Expr t) {
        return t.times(0.5).sin().square().times(-2);
    }

    @Override
    public double apply(double from, double to, double kappa) {
        double total = Double.NEGATIVE_INFINITY;
        double first = Math.floor(from / Math.PI);
        for (int i = 0; i < 3; i++) {
            double k = first + i;
            double low = Math.max(from, k * Math.PI);
            double high = Math.min(to, (k + 1) * Math.PI);
            if (!(high <= low)) {
                double offPeak = k % 2 == 0 ? low - k * Math.PI : (k + 1) * Math.PI - high;
                total = Special.LOG_ADD_EXP.apply(total, downhill(offPeak, high - low, kappa), 0);
            }
        }
        return total;
    }

    private static double downhill(double start, double length, double kappa) {
        double sum = 0;
        for (int i = 0; i < NODES.length; i++) {
            double half = length * NODES[i] / 2;
            sum += WEIGHTS[i] * Math.exp(-2 * kappa * Math.sin(start + half) * Math.sin(half));
        }
        double sine = Math.sin(start / 2);
        return Math.log(length * sum) - 2 * kappa * sine * sine;
    }

    @Override
    double scale(int input, double from, double to, double kappa) {
        return input == 2 ? Math.sqrt(1 + kappa) : Math.min(to - from, 1 / Math.sqrt(1 + kappa));
    }

    @Override
    public Node partial(Node node, int input) {
        if (input == 2) {
            return slope(node, input);
        }
        Expr logIntegrand = cosineDrop(Expr.of(node.input(input))).times(Expr.of(node.input(2)));
        return logIntegrand
                .minus(Expr.of(node))
                .exp()
                .times(input == 0 ? -1 : 1)
                .node();
    }
}
