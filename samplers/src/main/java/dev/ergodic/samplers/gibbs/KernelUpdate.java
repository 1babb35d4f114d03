package dev.ergodic.samplers.gibbs;

import dev.ergodic.core.Archive;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.StepSizeTuner;
import dev.ergodic.samplers.adapt.Metrics;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** A block that a kernel moves, with a tuning of its own. */
final class KernelUpdate implements BlockUpdate {
    /** A larger block gets a diagonal metric, since a dense one costs the square of its size at every step. */
    private static final int LARGEST_DENSE = 64;

    private final BlockDensity density;
    private final int[] coordinates;
    private final Warmup warmup;
    private final Tuning chainTuning;
    private final Tuning tuning;
    private final StepSizeTuner tuner;
    private final Kernel kernel;
    private final double[] values;
    private final Point point;
    private final Stats ownStats = new Stats();

    @SuppressWarnings("unchecked") // A block's density has every ability of the whole, which the sweep's type demands.
    KernelUpdate(MarkovSampler<?> sampler, BlockDensity density, Tuning chainTuning) {
        this.density = density;
        this.chainTuning = chainTuning;
        coordinates = density.coordinates;
        warmup = sampler.warmup();
        tuning = warmup.initialTuning(coordinates.length);
        tuner = new StepSizeTuner(warmup.targetAcceptance());
        kernel = ((MarkovSampler<LogDensity>) sampler).kernel(density, tuning);
        values = new double[coordinates.length];
        point = new Point(values);
    }

    @Override
    public double apply(double[] x, double logDensity, UniformRandomProvider random, Stats stats) {
        if (tuning.phase() != chainTuning.phase()) {
            tuning.setPhase(chainTuning.phase());
            if (tuning.phase() == Tuning.Phase.SAMPLING) {
                tuning.setStepSize(tuner.settled(tuning));
            }
        }
        density.gather(x, values);
        point.moveTo(values, logDensity);
        ownStats.clear();
        kernel.step(point, random, ownStats);
        stats.include(ownStats);
        density.scatter(point.position());
        return point.knownLogDensity();
    }

    @Override
    public void learn() {
        if (warmup.tunesStepSize()) {
            tuner.update(tuning, ownStats.acceptance());
        }
    }

    @Override
    public void metricChanged() {
        if (warmup.learner().isEmpty()) {
            return;
        }
        Metric whole = chainTuning.metric();
        double[] scales = Arrays.stream(coordinates).mapToDouble(whole::scale).toArray();
        tuning.setMetric(
                whole.rank() == 0 || scales.length > LARGEST_DENSE
                        ? Metric.diagonal(scales)
                        : conditional(whole, scales));
        tuner.restart();
    }

    /** The block's covariance given the rest is the inverse of its part of the precision matrix. */
    private Metric conditional(Metric whole, double[] scales) {
        double[][] whitened = new double[scales.length][whole.dimension()];
        for (int i = 0; i < scales.length; i++) {
            double[] axis = new double[whole.dimension()];
            axis[coordinates[i]] = scales[i];
            whole.whiten(axis, whitened[i]);
        }
        DMatrixRMaj inverse = CommonOps_DDRM.multTransB(new DMatrixRMaj(whitened), new DMatrixRMaj(whitened), null);
        if (!CommonOps_DDRM.invert(inverse)) {
            return Metric.diagonal(scales);
        }
        double[][] covariance = new double[scales.length][scales.length];
        for (int i = 0; i < scales.length; i++) {
            for (int j = 0; j < scales.length; j++) {
                covariance[i][j] = scales[i] * scales[j] * (inverse.get(i, j) + inverse.get(j, i)) / 2;
            }
        }
        return Metrics.ofCovariance(covariance);
    }

    @Override
    public void persist(Archive archive) {
        tuning.persist(archive);
        tuner.persist(archive);
        kernel.persist(archive);
    }
}
