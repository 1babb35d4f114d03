package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** What a kernel reports about one step, for warm-up and for the result. It is cleared before each step. */
public final class Stats {
    private final List<Incident> incidents = new ArrayList<>(4);
    private double acceptanceSum;
    private int proposals;
    private double energy = Double.NaN;
    private int steps = -1;
    private int treeDepth = -1;
    private boolean divergent;
    private boolean unstable;

    /** The Metropolis test: reports min(1, exp(logRatio)) and returns true with that probability. NaN rejects. */
    public boolean accept(double logRatio, UniformRandomProvider random) {
        double probability = logRatio >= 0 ? 1 : logRatio < 0 ? Math.exp(logRatio) : 0;
        reportAcceptance(probability);
        return random.nextDouble() < probability;
    }

    /** Reports a probability of accepting, by which warm-up tunes the step size. Several in a step are averaged. */
    public void reportAcceptance(double probability) {
        acceptanceSum += probability;
        proposals++;
    }

    /** Reports a trajectory: its number of integrator steps, and the Hamiltonian of the chosen state or NaN. */
    public void reportTrajectory(int integratorSteps, double chosenEnergy) {
        steps = Math.max(steps, 0) + integratorSteps;
        energy = chosenEnergy;
    }

    /** Reports how often a trajectory was doubled. */
    public void reportTreeDepth(int depth) {
        treeDepth = depth;
    }

    /** Reports that the step diverged. */
    public void reportDivergence() {
        divergent = true;
    }

    /** Reports that the step size was too large for part of the path. Where that is common, warm-up lowers it. */
    public void reportInstability() {
        unstable = true;
    }

    /** Reports an incident. It counts once in a step. */
    public void report(Incident incident) {
        if (!incidents.contains(incident)) {
            incidents.add(incident);
        }
    }

    /** Reports what one part of the step reported, but for its energy, which is not the whole state's. */
    public void include(Stats part) {
        acceptanceSum += part.acceptanceSum;
        proposals += part.proposals;
        if (part.steps >= 0) {
            reportTrajectory(part.steps, Double.NaN);
        }
        treeDepth = Math.max(treeDepth, part.treeDepth);
        divergent |= part.divergent;
        for (int i = 0; i < part.incidents.size(); i++) {
            report(part.incidents.get(i));
        }
    }

    /** Returns the mean of the reported probabilities of accepting, or NaN if there is none. */
    public double acceptance() {
        return acceptanceSum / proposals;
    }

    /** Returns whether the step diverged. */
    public boolean divergent() {
        return divergent;
    }

    /** Returns the step's incidents, for reading only. */
    public List<Incident> incidents() {
        return incidents;
    }

    /** Forgets the last step. */
    public void clear() {
        acceptanceSum = 0;
        proposals = 0;
        energy = Double.NaN;
        steps = -1;
        treeDepth = -1;
        divergent = false;
        unstable = false;
        if (!incidents.isEmpty()) {
            incidents.clear();
        }
    }

    boolean unstable() {
        return unstable;
    }

    void persist(Archive archive) {
        if (archive.restoring()) {
            clear();
        }
        acceptanceSum = archive.carry(acceptanceSum);
        proposals = archive.carry(proposals);
        energy = archive.carry(energy);
        steps = archive.carry(steps);
        treeDepth = archive.carry(treeDepth);
        divergent = archive.carry(divergent);
        int count = archive.carry(incidents.size());
        for (int i = 0; i < count; i++) {
            report((archive.restoring() ? Incident.BLANK : incidents.get(i)).carriedBy(archive));
        }
    }

    double energy() {
        return energy;
    }

    double steps() {
        return steps < 0 ? Double.NaN : steps;
    }

    double treeDepth() {
        return treeDepth < 0 ? Double.NaN : treeDepth;
    }
}
