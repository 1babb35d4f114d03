package dev.ergodic.samplers.internal;

import dev.ergodic.core.Archive;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Window;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Metrics;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * One chain's minibatch estimates of the gradient, with control variates (Baker et al. 2019), and the tuning that goes
 * with them. On large data, the only passes over all of it are those of one climb to a mode.
 */
public final class NoisyGradient {
    private static final Incident NO_MODE = new Incident(
            "relied on a mode that was not found, so the metric and control variates may be poor.",
            "Reparameterise so that the posterior has a mode, or set stepSize, unitMetric and controlVariatesAt.",
            true);
    private static final int CLIMB_ITERATIONS = 1000;
    private static final int METRIC_ROUNDS = 4;
    private static final int METRIC_ROWS = 5000;
    private static final int MOST_PROBES = 128;

    private final MinibatchLogDensity density;
    private final MinibatchOptions options;
    private final Tuning tuning;
    private final int[] rows;
    private final double[] anchor;
    private final double[] anchorGradient;
    private final double[] estimate;
    private final double[] anchorEstimate;
    private boolean prepared;
    private boolean modeMissed;

    /** Creates the estimator of one chain. */
    public NoisyGradient(MinibatchLogDensity density, MinibatchOptions options, Tuning tuning) {
        this.density = density;
        this.options = options;
        this.tuning = tuning;
        int dimension = density.dimension();
        double[] given = options.anchor();
        Require.that(density.rowCount() > 0, "minibatches need data, but the target has no rows");
        Require.that(given == null || given.length == dimension, "controlVariatesAt needs %d values", dimension);
        Require.that(options.learnsMetric() || options.stepSize().isPresent(), "unitMetric needs a stepSize too");
        rows = new int[options.batchSize()];
        anchor = new double[dimension];
        anchorGradient = new double[dimension];
        estimate = new double[dimension];
        anchorEstimate = new double[dimension];
    }

    /**
     * Returns a kernel that first finds the anchor and whatever else is to be tuned, and then makes the moves.
     *
     * @param stepForNoise gives the step size from the variance of a whitened coordinate of the estimate
     */
    public Kernel preparing(DoubleUnaryOperator stepForNoise, Kernel moves) {
        return new Kernel() {
            @Override
            public void step(Point point, UniformRandomProvider random, Stats stats) {
                // Preparing is a step of its own: a stop in a move after it would undo the one half and not the other.
                if (prepared) {
                    moves.step(point, random, stats);
                } else {
                    prepare(point, random, stepForNoise);
                }
                if (modeMissed) {
                    stats.report(NO_MODE);
                }
            }

            @Override
            public void persist(Archive archive) {
                prepared = archive.carry(prepared);
                modeMissed = archive.carry(modeMissed);
                archive.carry(anchor);
                archive.carry(anchorGradient);
                moves.persist(archive);
            }
        };
    }

    private void prepare(Point point, UniformRandomProvider random, DoubleUnaryOperator stepForNoise) {
        double[] centre = point.position().clone();
        Metric metric = tuning.metric();
        double stepSize = tuning.stepSize();
        boolean missed = false;
        Metric shape = metric;
        if (options.needsMode()) {
            Lbfgs climb = new Lbfgs(density, centre);
            missed = !climb.climb(CLIMB_ITERATIONS);
            centre = climb.point().position();
            shape = shapeAt(
                    centre,
                    Metric.diagonal(
                            Arrays.stream(climb.variances()).map(Math::sqrt).toArray()),
                    random);
            metric = options.learnsMetric() ? shape : metric;
        }
        if (options.controlVariates()) {
            Vectors.copy(Objects.requireNonNullElse(options.anchor(), centre), anchor);
            density.logDensityAndGradient(anchor, anchorGradient);
        }
        if (options.stepSize().isEmpty()) {
            stepSize = stepForNoise.applyAsDouble(noise(centre, shape, random));
        }
        if (options.needsMode() && tuning.phase() != Tuning.Phase.SAMPLING) {
            point.moveTo(centre);
        }
        tuning.setMetric(metric);
        tuning.setStepSize(stepSize);
        modeMissed = missed;
        prepared = true;
    }

    /** Overwrites {@code white} with a fresh estimate of the whitened gradient at {@code x}. */
    public void estimate(double[] x, UniformRandomProvider random, double[] white) {
        tuning.metric().whitenGradient(estimate(x, random), white);
    }

    private double[] estimate(double[] x, UniformRandomProvider random) {
        drawRows(rows, random);
        density.minibatchGradient(x, rows, estimate);
        if (options.controlVariates()) {
            density.minibatchGradient(anchor, rows, anchorEstimate);
            for (int i = 0; i < estimate.length; i++) {
                estimate[i] += anchorGradient[i] - anchorEstimate[i];
            }
        }
        return estimate;
    }

    private void drawRows(int[] batch, UniformRandomProvider random) {
        int count = density.rowCount();
        for (int k = 0; k < batch.length; k++) {
            batch[k] = random.nextInt(count);
        }
    }

    /** Fits the Fisher metric to probes around the mode, on one large batch, each round drawn from the last fit. */
    private Metric shapeAt(double[] mode, Metric guess, UniformRandomProvider random) {
        // Gathering a row costs several times as much as passing over it.
        boolean allRows = density.rowCount() <= 4 * METRIC_ROWS;
        int[] batch = new int[allRows ? 0 : METRIC_ROWS];
        drawRows(batch, random);
        Metric shape = guess;
        for (int round = 0; round < METRIC_ROUNDS; round++) {
            List<Point> probes = new ArrayList<>();
            for (int k = 0; k < Math.min(2 * mode.length + 8, MOST_PROBES); k++) {
                Point probe = new Point(near(mode, 0.1, shape, random));
                if (allRows) {
                    density.logDensityAndGradient(probe.position(), estimate);
                } else {
                    density.minibatchGradient(probe.position(), batch, estimate);
                }
                probe.moveTo(probe.position(), 0, estimate);
                probes.add(probe);
            }
            shape = Metrics.automatic().fit(Window.of(probes), shape);
        }
        return shape;
    }

    /** Two estimates at one point differ by twice the variance of either, so no full gradient is needed. */
    private double noise(double[] mode, Metric shape, UniformRandomProvider random) {
        double[] white = new double[mode.length];
        double sum = 0;
        for (int k = 0; k < MOST_PROBES; k++) {
            double[] x = near(mode, 1, shape, random);
            double[] difference = estimate(x, random).clone();
            Vectors.addScaled(difference, -1, estimate(x, random));
            shape.whitenGradient(difference, white);
            sum += Vectors.dot(white, white) / 2;
        }
        double noise = sum / MOST_PROBES / mode.length;
        if (!Double.isFinite(noise)) {
            throw new ArithmeticException(
                    "minibatch gradients near the mode are not finite, so no step size suits them");
        }
        return noise;
    }

    private static double[] near(double[] mode, double distance, Metric shape, UniformRandomProvider random) {
        double[] white = new double[mode.length];
        double[] x = new double[mode.length];
        Variates.normals(random, white);
        shape.step(mode, distance, white, x);
        return x;
    }
}
