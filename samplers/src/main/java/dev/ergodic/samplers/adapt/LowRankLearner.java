package dev.ergodic.samplers.adapt;

import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.MetricLearner;
import dev.ergodic.core.chain.Window;
import dev.ergodic.samplers.internal.Rows;
import dev.ergodic.samplers.internal.Spectrum;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Learns a diagonal metric, then stretches the directions in which the scaled target is still far from round.
 *
 * <p>With gradients, the covariance S that minimises the Fisher divergence from a standard normal solves
 * S·Cov(g)·S = Cov(x) (Seyboldt, Carlson and Carpenter 2026). For a Gaussian that is exact from d + 1 draws, however
 * correlated they are. Without gradients, S is the sample covariance, shrunk towards the diagonal.
 */
record LowRankLearner(Reach reach) implements MetricLearner {
    /** Up to this dimension, all directions are examined. */
    private static final int SMALL_DIMENSION = 48;

    private static final int NEW_DIRECTIONS = 16;
    private static final long DIRECTION_BUDGET = 8L << 20;
    private static final int MOST_DIRECTIONS = 256;
    private static final double RIDGE = 1e-5;

    /** Which directions are kept. */
    enum Reach {
        ALL,
        OUTLYING,
        WORTHWHILE
    }

    @Override
    public boolean needsDraws() {
        return true;
    }

    @Override
    public Metric fit(Window window, Metric current) {
        double[] scales = window.scales(current);
        double[][] positions = window.scaledPositions(scales);
        int dimension = scales.length;
        if (positions.length < 3 || window.moves() < 3 || dimension < 2) {
            return Metric.diagonal(scales);
        }
        double[][] gradients = window.hasGradients() ? window.scaledGradients(scales) : null;
        double[][] basis = null;
        if (reach != Reach.ALL && dimension > SMALL_DIMENSION) {
            basis = Subspace.leastRound(positions, gradients, current, searchWidth(current, positions.length));
            if (basis.length == 0) {
                return Metric.diagonal(scales);
            }
            positions = Rows.timesTranspose(positions, basis);
            gradients = gradients == null ? null : Rows.timesTranspose(gradients, basis);
        }
        Optional<Spectrum> shape = gradients == null
                ? shrunkCovariance(positions, (double) window.moves() / dimension, dimension)
                : fisherCovariance(positions, gradients);
        return shape.isPresent() && shape.get().positive()
                ? stretch(scales, shape.get(), basis, cutoff(dimension, positions.length))
                : Metric.diagonal(scales);
    }

    /** The search widens from fit to fit for as long as it keeps finding directions. */
    private static int searchWidth(Metric current, int draws) {
        long affordable = Math.min(MOST_DIRECTIONS, DIRECTION_BUDGET / ((long) Double.BYTES * current.dimension()));
        return (int) Math.min(
                Math.min(current.dimension(), affordable), Math.min(2 * draws, 2 * current.rank() + NEW_DIRECTIONS));
    }

    /** S = G^(−½)·(G^½·X·G^½)^½·G^(−½). The ridge makes S the identity where there are no draws. */
    private static Optional<Spectrum> fisherCovariance(double[][] positions, double[][] gradients) {
        double[][] ofPositions = Rows.transposeTimes(positions, positions);
        double[][] ofGradients = Rows.transposeTimes(gradients, gradients);
        double size = 0;
        for (int i = 0; i < ofPositions.length; i++) {
            size += Math.sqrt(ofPositions[i][i] * ofGradients[i][i]) / ofPositions.length / positions.length;
        }
        for (int i = 0; i < ofPositions.length; i++) {
            ofPositions[i][i] += RIDGE * Math.min(1, size);
            ofGradients[i][i] += RIDGE * Math.min(1, size);
        }
        return Spectrum.of(ofGradients)
                .filter(Spectrum::positive)
                .flatMap(g -> Spectrum.of(sandwich(g.power(0.5), ofPositions))
                        .filter(Spectrum::positive)
                        .flatMap(middle -> Spectrum.of(sandwich(g.power(-0.5), middle.power(0.5)))));
    }

    /** Too few draws make some directions look narrow, and a chain then never explores them, so those are raised. */
    private static Optional<Spectrum> shrunkCovariance(double[][] positions, double effectiveDraws, int dimension) {
        double[][] covariance = Rows.transposeTimes(positions, positions);
        double doubt = dimension / (dimension + Math.min(effectiveDraws, positions.length));
        return Spectrum.of(covariance).map(spectrum -> {
            double[] values = spectrum.values();
            Arrays.setAll(values, k -> Math.pow(Math.max(values[k] / positions.length, 1e-12), 1 - doubt));
            return spectrum;
        });
    }

    private static double[][] sandwich(double[][] outer, double[][] inner) {
        return Rows.times(Rows.times(outer, inner), outer);
    }

    /**
     * Returns the factor by which a direction's variance must be off. A search among many dimensions with few draws
     * finds some that only seem to be, and each direction that is kept slows every step.
     */
    private double cutoff(int dimension, int draws) {
        return switch (reach) {
            case ALL -> 1;
            case OUTLYING -> 2;
            case WORTHWHILE -> dimension <= SMALL_DIMENSION ? 1.5 : 1.5 + Math.sqrt((double) dimension / draws);
        };
    }

    private static Metric stretch(double[] scales, Spectrum shape, double @Nullable [][] basis, double cutoff) {
        double[] variances = shape.values();
        int[] kept = IntStream.range(0, variances.length)
                .filter(k -> variances[k] >= cutoff || variances[k] <= 1 / cutoff)
                .toArray();
        double[][] directions = new double[kept.length][];
        double[] stretches = new double[kept.length];
        for (int k = 0; k < kept.length; k++) {
            directions[k] = shape.vectors()[kept[k]];
            stretches[k] = Math.sqrt(variances[kept[k]]);
        }
        return Metric.lowRank(scales, basis == null ? directions : Rows.times(directions, basis), stretches);
    }
}
