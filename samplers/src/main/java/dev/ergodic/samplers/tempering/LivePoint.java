package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import java.util.List;

/**
 * A point of nested sampling.
 *
 * @param family the number of the draw from the prior that slice sampling has led here from
 * @param nans how many NaN values were met in finding it
 */
@SuppressWarnings("ArrayRecordComponent") // Points are never compared, and positions never change.
record LivePoint(double[] position, double logLikelihood, int family, long nans) {
    static void carry(List<LivePoint> points, int dimension, Archive archive) {
        int count = archive.carry(points.size());
        for (int i = 0; i < count; i++) {
            LivePoint saved = archive.restoring() ? new LivePoint(new double[dimension], 0, 0, 0) : points.get(i);
            archive.carry(saved.position);
            LivePoint carried = new LivePoint(
                    saved.position,
                    archive.carry(saved.logLikelihood),
                    archive.carry(saved.family),
                    archive.carry(saved.nans));
            if (archive.restoring()) {
                points.add(carried);
            }
        }
    }
}
