package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import java.util.List;

/**
 * Raises the target acceptance where the curvature varies. On a Gaussian a tuned step is almost never unstable. A few
 * such steps are cheaper to halve than to avoid, but where they are common, trajectories are cut short before the tails.
 */
final class Caution implements Stateful {
    /** A lower target than this is a deliberate choice of large steps, and is left alone. */
    private static final double USUAL_TARGET = 0.8;

    private static final double HIGHEST_TARGET = 0.97;
    /** With this share of unstable steps, half as many rejections are allowed. */
    private static final double HALVING_RATE = 0.04;

    private static final double FADING = 0.7;

    private final double chosenTarget;
    private double steps;
    private double unstableSteps;

    Caution(double chosenTarget) {
        this.chosenTarget = chosenTarget;
    }

    /** Takes in the chains' latest segments. Earlier ones fade, since the metric was poorer then. */
    void count(List<Segment> segments) {
        steps *= FADING;
        unstableSteps *= FADING;
        for (Segment segment : segments) {
            steps += segment.positions.count;
            unstableSteps += segment.unstableSteps;
        }
    }

    double targetAcceptance() {
        if (chosenTarget < USUAL_TARGET || unstableSteps <= 1) {
            return chosenTarget;
        }
        double excess = (unstableSteps - 1) / steps / HALVING_RATE;
        double cautious = 1 - (1 - USUAL_TARGET) / (1 + excess * excess);
        return Math.max(chosenTarget, Math.min(HIGHEST_TARGET, cautious));
    }

    @Override
    public void persist(Archive archive) {
        steps = archive.carry(steps);
        unstableSteps = archive.carry(unstableSteps);
    }
}
