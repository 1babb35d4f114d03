package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;

/** How far some trajectories moved each coordinate, and what they cost. */
final class Travel implements Stateful {
    private final double[] squaredJumps;
    private double trajectories;
    private double integratorSteps;
    private double duration;

    Travel(int dimension) {
        squaredJumps = new double[dimension];
    }

    /** Takes in the step that a chain has just made, if it was a doubled trajectory. */
    void add(Chain chain) {
        if (Double.isNaN(chain.stats().treeDepth())) {
            return;
        }
        double[] from = chain.previousPosition();
        double[] to = chain.point().position();
        for (int i = 0; i < squaredJumps.length; i++) {
            squaredJumps[i] += (to[i] - from[i]) * (to[i] - from[i]);
        }
        trajectories++;
        integratorSteps += chain.stats().steps();
        duration += Math.scalb(chain.tuning().stepSize(), (int) chain.stats().treeDepth());
    }

    void add(Travel other) {
        Vectors.addScaled(squaredJumps, 1, other.squaredJumps);
        trajectories += other.trajectories;
        integratorSteps += other.integratorSteps;
        duration += other.duration;
    }

    /** Returns the slowest coordinate's effective draws for each trajectory, from its lag-1 autocorrelation, or NaN. */
    double effectiveShare(double[] variances) {
        double decorrelation = 1;
        for (int i = 0; i < squaredJumps.length; i++) {
            decorrelation = Math.min(decorrelation, squaredJumps[i] / trajectories / (2 * variances[i]));
        }
        return decorrelation / (2 - decorrelation);
    }

    double meanSteps() {
        return integratorSteps / trajectories;
    }

    double meanDuration() {
        return duration / trajectories;
    }

    @Override
    public void persist(Archive archive) {
        archive.carry(squaredJumps);
        trajectories = archive.carry(trajectories);
        integratorSteps = archive.carry(integratorSteps);
        duration = archive.carry(duration);
    }
}
