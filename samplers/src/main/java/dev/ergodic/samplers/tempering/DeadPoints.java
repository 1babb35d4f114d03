package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.diagnostics.LogWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The retired points of nested sampling, from the lowest up, and the prior volume that is left. A point that retires
 * from among n takes 1/n of that volume (Walter 2017), which makes the evidence unbiased and is exact on a plateau.
 */
final class DeadPoints {
    final List<LivePoint> points = new ArrayList<>();
    private int[] liveCounts = {};
    private double[] logWeights = {};
    private double logVolume;
    private double logEvidence = Double.NEGATIVE_INFINITY;

    /** Retires the first {@code count} of the live points, which are in rising order. */
    void retire(List<LivePoint> live, int count) {
        for (int i = 0; i < count; i++) {
            add(live.get(i), live.size() - i);
        }
    }

    double logVolume() {
        return logVolume;
    }

    double logEvidence() {
        return logEvidence;
    }

    int[] liveCounts() {
        return Arrays.copyOf(liveCounts, points.size());
    }

    double[] logWeights() {
        return Arrays.copyOf(logWeights, points.size());
    }

    DeadPoints copy() {
        DeadPoints copy = new DeadPoints();
        for (int i = 0; i < points.size(); i++) {
            copy.add(points.get(i), liveCounts[i]);
        }
        return copy;
    }

    void persist(Archive archive, int dimension) {
        List<LivePoint> carried = new ArrayList<>(points);
        LivePoint.carry(carried, dimension, archive);
        for (int i = 0; i < carried.size(); i++) {
            if (archive.restoring()) {
                add(carried.get(i), archive.carry(0));
            } else {
                archive.carry(liveCounts[i]);
            }
        }
    }

    private void add(LivePoint point, int liveCount) {
        int index = points.size();
        if (index == liveCounts.length) {
            liveCounts = Arrays.copyOf(liveCounts, 2 * index + 1);
            logWeights = Arrays.copyOf(logWeights, liveCounts.length);
        }
        points.add(point);
        liveCounts[index] = liveCount;
        logWeights[index] = point.logLikelihood() + logVolume - Math.log(liveCount);
        logEvidence = LogWeights.logSum(logEvidence, logWeights[index]);
        logVolume += Math.log1p(-1.0 / liveCount);
    }
}
