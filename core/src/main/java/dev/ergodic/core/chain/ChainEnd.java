package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import java.util.Arrays;

/**
 * Where a chain stands and how it is tuned: all that a later run needs to carry on from there.
 *
 * @param position in unconstrained coordinates, for reading only
 */
public record ChainEnd(double[] position, double stepSize, Metric metric) {
    /** Returns where a chain stands now. */
    public static ChainEnd of(Chain chain) {
        return new ChainEnd(
                chain.point().position().clone(),
                chain.tuning().stepSize(),
                chain.tuning().metric());
    }

    /** Gives a tuning this step size and metric. */
    void tune(Tuning tuning) {
        tuning.setStepSize(stepSize);
        tuning.setMetric(metric);
    }

    /**
     * Saves this and returns it, or returns the one that the archive restores. The layout is part of the checkpoint
     * format, and so does not follow that of {@link Point} or {@link Tuning}.
     */
    public ChainEnd carriedBy(Archive archive) {
        double[] place = position.clone();
        archive.carry(place);
        double step = archive.carry(stepSize);
        double[] scales = new double[place.length];
        Arrays.setAll(scales, metric::scale);
        archive.carry(scales);
        double[][] directions = new double[archive.carry(metric.rank())][];
        double[] stretches = new double[directions.length];
        for (int k = 0; k < directions.length; k++) {
            stretches[k] = archive.carry(archive.restoring() ? 0 : metric.stretch(k));
            directions[k] = archive.restoring() ? new double[place.length] : metric.direction(k);
            archive.carry(directions[k]);
        }
        return archive.restoring() ? new ChainEnd(place, step, Metric.lowRank(scales, directions, stretches)) : this;
    }
}
