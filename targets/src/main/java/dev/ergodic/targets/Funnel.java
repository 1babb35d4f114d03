package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import java.util.Arrays;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** Neal's funnel: the last coordinate, less 2, is the log variance of the others. */
record Funnel(int dimension) implements ThirdOrderLogDensity {
    private static final double CENTRE = 2;
    private static final double SD = 3;
    private static final double LOG_SD = Math.log(SD);
    /** By quadrature. */
    private static final double MASS_WITHIN_ONE = 0.622316;

    static KnownTarget<ThirdOrderLogDensity> target(String name, int dimension) {
        Funnel density = new Funnel(dimension);
        int y = dimension - 1;
        KnownTarget.Builder<ThirdOrderLogDensity> builder = KnownTarget.builder(name, () -> density, (random, x) -> {
            Variates.normals(random, x);
            double width = Math.exp(0.5 * SD * x[y]);
            for (int i = 0; i < y; i++) {
                x[i] *= width;
            }
            x[y] = CENTRE + SD * x[y];
        });
        // The moments of x itself are useless as tests: its kurtosis is 3e⁹.
        builder.statistic("y", CENTRE, x -> x[y])
                .statistic("(y - 2)^2", SD * SD, x -> (x[y] - CENTRE) * (x[y] - CENTRE))
                .statistic("standardised x", 0, x -> x[0] * Math.sqrt(density.precision(x)))
                .statistic("mean standardised x^2", 1, x -> density.squares(x) * density.precision(x) / y)
                .probability("|x| < 1", MASS_WITHIN_ONE, x -> Math.abs(x[0]) < 1);
        for (int depth : new int[] {-4, -5, -6}) {
            double mass = NormalDistribution.of(CENTRE, SD).cumulativeProbability(depth);
            builder.probability("y < " + depth, mass, x -> x[y] < depth);
        }
        return builder.moments(
                        i -> i == y ? CENTRE : 0, (i, j) -> i != j ? 0 : i == y ? SD * SD : Math.exp(SD * SD / 2))
                .logZ(0)
                .buildTrusted();
    }

    /** Returns the precision of each x given y, capped so that x = 0 never gives 0·∞. */
    private double precision(double[] x) {
        return Math.min(Math.exp(CENTRE - x[dimension - 1]), Double.MAX_VALUE);
    }

    /** Returns the sum of every x², capped likewise. */
    private double squares(double[] x) {
        double sum = 0;
        for (int i = 0; i < dimension - 1; i++) {
            sum += x[i] * x[i];
        }
        return Math.min(sum, Double.MAX_VALUE);
    }

    private double value(double v, double scaledSquares) {
        return -0.5 * (v * v / (SD * SD) + (dimension - 1) * v + scaledSquares)
                - 0.5 * dimension * SphericalGaussian.LOG_TWO_PI
                - LOG_SD;
    }

    @Override
    public double logDensity(double[] x) {
        return value(x[dimension - 1] - CENTRE, squares(x) * precision(x));
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        int y = dimension - 1;
        double v = x[y] - CENTRE;
        double precision = precision(x);
        double scaledSquares = squares(x) * precision;
        for (int i = 0; i < y; i++) {
            gradient[i] = -precision * x[i];
        }
        gradient[y] = 0.5 * (scaledSquares - y) - v / (SD * SD);
        return value(v, scaledSquares);
    }

    @Override
    public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        int y = dimension - 1;
        double precision = precision(x);
        for (int i = 0; i < y; i++) {
            Arrays.fill(hessian[i], 0);
            hessian[i][i] = -precision;
            hessian[i][y] = precision * x[i];
            hessian[y][i] = precision * x[i];
        }
        hessian[y][y] = -1 / (SD * SD) - 0.5 * squares(x) * precision;
        return logDensityAndGradient(x, gradient);
    }

    @Override
    public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        int y = dimension - 1;
        double precision = precision(x);
        double alongY = 0.5 * squares(x) * weights[y][y];
        for (int i = 0; i < y; i++) {
            result[i] = precision * (2 * weights[i][y] - x[i] * weights[y][y]);
            alongY += weights[i][i] - 2 * x[i] * weights[i][y];
        }
        result[y] = precision * alongY;
    }
}
