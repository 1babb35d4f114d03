package dev.ergodic.samplers.tempering;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.samplers.slice.Slice;
import java.util.List;

/** Draws from the prior above a likelihood, for nested sampling. It keeps nothing from one draw to the next. */
final class Replacer implements LogDensity {
    private static final Slice SLICE = Slice.defaults();

    final WatchedPath<LogDensity> path;
    private final LogDensity prior;
    private final Tuning tuning;
    private final Kernel kernel;
    private final Stats stats = new Stats();
    private double floor;

    /**
     * What the replacements of one iteration share.
     *
     * @param floor the log likelihood to exceed, or NaN to take any draw from the prior
     * @param tries how many draws from the prior to try before slice sampling
     * @param survivors the points above the floor
     * @param metrics for moves from the even survivors, and from the odd ones
     */
    record Contour(double floor, long tries, List<LivePoint> survivors, List<Metric> metrics, int sweeps) {}

    Replacer(WatchedPath<LogDensity> path) {
        this.path = path;
        prior = path.at(0);
        tuning = SLICE.warmup().initialTuning(prior.dimension());
        kernel = SLICE.kernel(this, tuning);
    }

    /** Returns the point that is to be the run's {@code number}th. */
    LivePoint replace(Contour contour, int number) {
        path.random.rekey(number, 0);
        path.watch.forgetNans();
        floor = contour.floor();
        double[] x = new double[dimension()];
        try {
            for (long attempt = 0; attempt < contour.tries(); attempt++) {
                double logLikelihood = path.drawReference(x);
                if (!(logLikelihood <= floor)) {
                    return new LivePoint(x, logLikelihood, number, path.watch.nans());
                }
            }
            return slice(contour);
        } catch (RuntimeException failure) {
            throw path.watch.failure(failure, 0, number, x);
        }
    }

    @Override
    public int dimension() {
        return prior.dimension();
    }

    /** Returns the prior, cut off at the contour. */
    @Override
    public double logDensity(double[] x) {
        double logPrior = prior.logDensity(x);
        return logPrior > Double.NEGATIVE_INFINITY && path.logLikelihood(x) > floor
                ? logPrior
                : Double.NEGATIVE_INFINITY;
    }

    private LivePoint slice(Contour contour) {
        int index = path.random.nextInt(contour.survivors().size());
        LivePoint seed = contour.survivors().get(index);
        Point point = new Point(seed.position());
        tuning.setMetric(contour.metrics().get(index % 2));
        for (int sweep = 0; sweep < contour.sweeps(); sweep++) {
            stats.clear();
            kernel.step(point, path.random, stats);
        }
        return new LivePoint(point.position(), path.logLikelihood(point.position()), seed.family(), path.watch.nans());
    }
}
