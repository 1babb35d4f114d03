package dev.ergodic.targets;

import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.internal.Require;
import java.util.Objects;

/** A regression whose posterior is N(0, I) in the coordinates z = √(2.5·rows)·(θ − (1, 1)). */
final class BalancedRegression implements MinibatchLogDensity {
    private static final double[] FIRST = {1, 2, 1, 2, 1, 2, 1, 2};
    private static final double[] SECOND = {2, -1, -2, 1, 2, -1, -2, 1};
    private static final double[] RESIDUAL = {1, 1, 1, 1, -1, -1, -1, -1};
    private static final SphericalGaussian POSTERIOR = SphericalGaussian.standard(2);

    private final int rowCount;
    private final double posteriorSd;

    private BalancedRegression(int rowCount) {
        this.rowCount = rowCount;
        posteriorSd = 1 / Math.sqrt(2.5 * rowCount);
    }

    static KnownTarget<MinibatchLogDensity> target(int rows) {
        Require.that(rows > 0 && rows % 8 == 0, "rows must be a positive multiple of 8, but is %d", rows);
        return POSTERIOR
                .<MinibatchLogDensity>describe("regression(" + rows + ")", new BalancedRegression(rows))
                .logZ(0)
                .buildTrusted();
    }

    @Override
    public int dimension() {
        return 2;
    }

    @Override
    public int rowCount() {
        return rowCount;
    }

    @Override
    public double logDensity(double[] x) {
        return POSTERIOR.logDensity(x);
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        return POSTERIOR.logDensityAndGradient(x, gradient);
    }

    @Override
    public void minibatchGradient(double[] x, int[] rows, double[] gradient) {
        double first = 0;
        double second = 0;
        for (int row : rows) {
            int kind = Objects.checkIndex(row, rowCount) & 7;
            double residual = RESIDUAL[kind] - posteriorSd * (FIRST[kind] * x[0] + SECOND[kind] * x[1]);
            first += FIRST[kind] * residual;
            second += SECOND[kind] * residual;
        }
        double scale = posteriorSd * rowCount / rows.length;
        gradient[0] = scale * first;
        gradient[1] = scale * second;
    }
}
