package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Expr;

/** The logarithm of the integral of exp(κ(cos t − 1)) over at most one turn. The inputs are its two ends, and κ. */
public final class LogArcIntegral extends Sloped {
    public static final LogArcIntegral OPERATION = new LogArcIntegral();

    /** The integrand is dropped where its logarithm has fallen by this much. What is left suits one fixed rule. */
    private static final double NEGLIGIBLE = 40;

    private static final GaussRule RULE = new GaussRule(32);

    private LogArcIntegral() {}

    /** Returns cos t − 1, accurately near zero. */
    public static Expr cosineDrop(Expr t) {
        return t.times(0.5).sin().square().times(-2);
    }

    @Override
    Evaluator newEvaluator() {
        return new Arc();
    }

    /** The slope in κ is the mean of cos t − 1 under the integrand. */
    private static final class Arc extends Evaluator {
        private double meanOfPiece;

        @Override
        double at(double from, double to, double kappa, boolean withSlopes) {
            double total = Double.NEGATIVE_INFINITY;
            slopeInC = 0;
            double first = Math.floor(from / Math.PI);
            for (int i = 0; i < 3; i++) {
                double k = first + i;
                double low = Math.max(from, k * Math.PI);
                double high = Math.min(to, (k + 1) * Math.PI);
                if (!(high <= low)) {
                    double offPeak = k % 2 == 0 ? low - k * Math.PI : (k + 1) * Math.PI - high;
                    double piece = downhill(offPeak, high - low, kappa);
                    double sum = Special.LOG_ADD_EXP.apply(total, piece, 0);
                    slopeInC = slopeInC * Math.exp(total - sum) + meanOfPiece * Math.exp(piece - sum);
                    total = sum;
                }
            }
            return total;
        }

        /** Integrates over a piece of the half turn from the peak to the trough. */
        private double downhill(double start, double length, double kappa) {
            double sine = Math.sin(start / 2);
            double cosine = Math.cos(start / 2);
            double reach = Math.min(length, reach(sine, cosine, NEGLIGIBLE / (2 * kappa)));
            double sineOfStart = 2 * sine * cosine;
            double cosineOfStart = (cosine - sine) * (cosine + sine);
            double sum = 0;
            double drops = 0;
            for (int i = 0; i < RULE.size(); i++) {
                // The drop is cos(start + step) − cos(start), from the sine of half the step.
                double half = Math.sin(reach * RULE.node(i) / 2);
                double drop = -2 * half * (sineOfStart * Math.sqrt(1 - half * half) + cosineOfStart * half);
                double term = RULE.weight(i) * Math.exp(kappa * drop);
                sum += term;
                drops += term * drop;
            }
            meanOfPiece = drops / sum - 2 * sine * sine;
            return Math.log(reach * sum) - 2 * kappa * sine * sine;
        }

        /** Returns how far t must go for sin²(t/2) to rise by so much, or π if it never does. */
        private static double reach(double sine, double cosine, double rise) {
            double room = cosine * cosine - rise;
            return rise > 0 && room > 0
                    ? 2 * Math.asin(rise / (Math.sqrt(sine * sine + rise) * cosine + Math.sqrt(room) * sine))
                    : Math.PI;
        }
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
