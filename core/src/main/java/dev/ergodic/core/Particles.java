package dev.ergodic.core;

import dev.ergodic.diagnostics.SteinDiscrepancy;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A cloud of interacting particles that stands in for a target. They are neither independent nor a chain, so their
 * summary has no ESS, R-hat or Monte Carlo error. Arrays are returned as copies.
 */
public final class Particles implements Result {
    private final WeightedDraws cloud;
    private final double steinDiscrepancy;
    private final List<Problem> problems;

    /** Creates the result of a run. It takes over the values, which are indexed by variable and particle. */
    public Particles(
            List<String> names, double[][] values, double steinDiscrepancy, List<Problem> problems, RunRecord run) {
        cloud = new WeightedDraws(names, values, _ -> false, List.of(), run);
        this.steinDiscrepancy = steinDiscrepancy;
        this.problems =
                Stream.concat(problems.stream(), run.problems().stream()).toList();
    }

    @Override
    public List<String> names() {
        return cloud.names();
    }

    /** Returns the number of particles. */
    public int count() {
        return cloud.drawCount();
    }

    /** Returns the value of a variable at each particle. */
    public double[] values(String name) {
        return cloud.values(name);
    }

    /** Returns the {@link SteinDiscrepancy} in unconstrained coordinates: lower is better, on one and the same target. */
    public double steinDiscrepancy() {
        return steinDiscrepancy;
    }

    @Override
    public Summary summary() {
        List<VariableSummary> variables = cloud.summary().variables().stream()
                .map(v -> new VariableSummary(
                        v.name(),
                        VariableSummary.Estimates.of(v.mean(), v.sd(), v::quantile),
                        VariableSummary.Precision.UNKNOWN,
                        () -> v::quantile))
                .toList();
        return new Summary(
                String.format(Locale.ROOT, "%d particles, Stein discrepancy %.3g", count(), steinDiscrepancy),
                false,
                variables,
                problems);
    }

    @Override
    public RunRecord run() {
        return cloud.run();
    }

    @Override
    public String toString() {
        return "Particles[" + count() + " particles, " + names().size() + " variables]";
    }
}
