package dev.ergodic.core.internal;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.chain.Tuning;

/**
 * Tunes a step size by stochastic approximation (Robbins and Monro 1951) on its logarithm. Dual averaging swings the
 * step widely, and every swing down buys a long trajectory; this moves gently, yet speeds up while it is far out.
 */
public final class StepSizeTuner implements Stateful {
    private static final double LARGEST_LOG_STEP = 200;
    private static final double LARGEST_CHANGE = 3;
    private static final int RESTART_AGE = 4;
    private static final double FAR = 0.02;

    private double target;
    private int age;
    private int streak;
    private double logStepSum;
    private int averaged;

    /** Creates a tuner that aims at a mean acceptance. */
    public StepSizeTuner(double targetAcceptance) {
        target = Require.fraction("targetAcceptance", targetAcceptance);
    }

    /** Changes the step size in view of a step's acceptance. NaN changes nothing. */
    public void update(Tuning tuning, double acceptance) {
        if (Double.isNaN(acceptance)) {
            return;
        }
        // Dividing by the spread of an acceptance makes one gain suit every target.
        double change = (acceptance - target) * 0.5 / Math.sqrt(target * (1 - target)) / Math.pow(++age, 0.6);
        int side = acceptance > 1 - FAR * (1 - target) ? 1 : acceptance < FAR * target ? -1 : 0;
        streak = side * streak > 0 ? streak + side : side;
        double chance = side > 0 ? target : 1 - target;
        if (tuning.phase() == Tuning.Phase.SETTLING
                && side != 0
                && Math.pow(chance, Math.abs(streak)) < 0.3 * chance * chance) {
            change = side * Math.max(Math.abs(change), 0.1 * Math.abs(streak));
        }
        double logStep = Math.log(tuning.stepSize()) + Math.max(-LARGEST_CHANGE, Math.min(LARGEST_CHANGE, change));
        logStep = Math.max(-LARGEST_LOG_STEP, Math.min(LARGEST_LOG_STEP, logStep));
        tuning.setStepSize(Math.exp(logStep));
        averaged++;
        logStepSum += averaged * logStep;
    }

    /** Changes the mean acceptance to aim at. */
    public void aimAt(double targetAcceptance) {
        target = targetAcceptance;
    }

    /** Regains some speed and starts the average afresh, because the metric or the density has changed. */
    public void restart() {
        age = Math.min(age, RESTART_AGE + age / 4);
        logStepSum = 0;
        averaged = 0;
    }

    /** Returns the step size to keep: the average since the last restart, weighted towards its end. */
    public double settled(Tuning tuning) {
        return averaged == 0 ? tuning.stepSize() : Math.exp(logStepSum / (averaged * (averaged + 1.0) / 2));
    }

    @Override
    public void persist(Archive archive) {
        target = archive.carry(target);
        age = archive.carry(age);
        streak = archive.carry(streak);
        logStepSum = archive.carry(logStepSum);
        averaged = archive.carry(averaged);
    }
}
