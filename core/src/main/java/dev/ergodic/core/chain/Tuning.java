package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.internal.Require;

/** The step size and metric of one chain. Warm-up changes them between steps, so a kernel reads them at every step. */
public final class Tuning implements Stateful {
    private double stepSize;
    private Metric metric;
    private double leastDuration;
    private Phase phase = Phase.SAMPLING;

    /** The stages of a run. A kernel may learn things of its own, or cut corners, until it is sampling. */
    public enum Phase {
        /** The chain is still looking for the bulk of the target, so long trajectories are wasted. */
        SETTLING,
        /** The metric and step size are being learned. */
        LEARNING,
        /** Everything is fixed, and the draws count. */
        SAMPLING
    }

    /** Creates a fixed tuning. */
    public Tuning(double stepSize, Metric metric) {
        this.stepSize = Require.positive("stepSize", stepSize);
        this.metric = metric;
    }

    /** Returns the length of a step, in the metric's whitened coordinates. */
    public double stepSize() {
        return stepSize;
    }

    /** Returns the target's shape, as far as it is known. */
    public Metric metric() {
        return metric;
    }

    /** Returns for how long, as steps times their size, a trajectory should go on even if it has turned. Usually 0. */
    public double leastDuration() {
        return leastDuration;
    }

    /** Returns the stage that the run is at. */
    public Phase phase() {
        return phase;
    }

    /** Changes the step size. For whatever drives the kernel, between steps. */
    public void setStepSize(double stepSize) {
        this.stepSize = stepSize;
    }

    /** Changes the metric. For whatever drives the kernel, between steps. */
    public void setMetric(Metric metric) {
        this.metric = metric;
    }

    void setLeastDuration(double duration) {
        leastDuration = duration;
    }

    /** Changes the phase. For whatever drives the kernel, between steps. */
    public void setPhase(Phase phase) {
        this.phase = phase;
    }

    @Override
    public void persist(Archive archive) {
        stepSize = archive.carry(stepSize);
        metric = metric.carriedBy(archive);
        leastDuration = archive.carry(leastDuration);
        phase = Phase.valueOf(archive.carry(phase.name()));
    }
}
