package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.ToDoubleBiFunction;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A target on real vectors that is known only as a ratio p(a)/p(b), for {@link Metropolis#onRatio()}. Immutable.
 *
 * <p>The function must change neither array. A point x counts as inside the support if p(x)/p(x) comes out as 1; chains
 * start only there, and b is always such a point.
 */
public final class DensityRatio implements Target<DensityRatio> {
    private static final int START_TRIES = 10_000;

    private final int dimension;
    private final ToDoubleBiFunction<double[], double[]> logRatio;
    private final boolean parallel;

    private DensityRatio(int dimension, ToDoubleBiFunction<double[], double[]> logRatio, boolean parallel) {
        this.dimension = Require.atLeast("dimension", dimension, 1);
        this.logRatio = logRatio;
        this.parallel = parallel;
    }

    /** Wraps the function (a, b) → p(a)/p(b). */
    public static DensityRatio of(int dimension, ToDoubleBiFunction<double[], double[]> ratio) {
        Objects.requireNonNull(ratio, "ratio");
        return ofLog(dimension, (a, b) -> logOf(ratio.applyAsDouble(a, b)));
    }

    /** Wraps the function (a, b) → log p(a) − log p(b). */
    public static DensityRatio ofLog(int dimension, ToDoubleBiFunction<double[], double[]> logRatio) {
        return new DensityRatio(dimension, Objects.requireNonNull(logRatio, "logRatio"), false);
    }

    /** Declares the function and the proposal thread-safe, so that chains run in parallel. */
    public DensityRatio shared() {
        return new DensityRatio(dimension, logRatio, true);
    }

    @Override
    public DensityRatio evaluator() {
        return this;
    }

    @Override
    public int dimension() {
        return dimension;
    }

    @Override
    public boolean parallel() {
        return parallel;
    }

    @Override
    public void proposeStart(UniformRandomProvider random, double[] position) {
        // Without a density the runner cannot judge a start, so the search is made here.
        for (int attempt = 0; attempt < START_TRIES; attempt++) {
            Target.super.proposeStart(random, position);
            if (inSupport(position)) {
                return;
            }
        }
        throw new IllegalArgumentException(
                "p(x)/p(x) was not 1 at any of " + START_TRIES + " random starts: give one with startAt");
    }

    @Override
    public double[] positionOf(double[] values) {
        double[] position = Target.super.positionOf(values);
        Require.that(
                inSupport(position),
                "the start %s is outside the support, since p(x)/p(x) is not 1 there",
                Arrays.toString(values));
        return position;
    }

    double logRatio(double[] a, double[] b) {
        return logRatio.applyAsDouble(a, b);
    }

    DensityRatio watchedBy(Watch watch) {
        return new DensityRatio(dimension, (a, b) -> count(watch, logRatio(a, b), a), parallel);
    }

    /** Counts and screens a log ratio. Unlike a density, a ratio may rightly overflow, far out in a tail. */
    static double count(Watch watch, double logRatio, double[] position) {
        return watch.countDensity(Math.min(logRatio, Double.MAX_VALUE), position);
    }

    static double logOf(double ratio) {
        if (ratio < 0) {
            throw new IllegalArgumentException(
                    "the ratio p(a)/p(b) is negative (" + ratio + "): if it is a logarithm, use the factory for those");
        }
        return Math.log(ratio);
    }

    static boolean isUnity(double logRatio) {
        return Math.abs(logRatio) < 1e-6;
    }

    private boolean inSupport(double[] x) {
        return isUnity(logRatio(x, x));
    }
}
