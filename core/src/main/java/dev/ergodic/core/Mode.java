package dev.ergodic.core;

import dev.ergodic.core.internal.VariableNames;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The highest point that was found. Its summary has each value in place of a mean, and no spread. */
public final class Mode implements Result, Starts {
    private final List<String> names;
    private final double[] values;
    private final double logDensity;
    private final List<double[]> ends;
    private final List<Problem> problems;
    private final RunRecord run;

    /**
     * Creates the result of a run. It takes the arrays over.
     *
     * @param values one for each name, or NaN if no climb has begun
     * @param ends the position at which each climb ended, the highest first
     */
    public Mode(
            List<String> names,
            double[] values,
            double logDensity,
            List<double[]> ends,
            List<Problem> problems,
            RunRecord run) {
        this.names = names;
        this.values = values;
        this.logDensity = logDensity;
        this.ends = List.copyOf(ends);
        this.problems = List.copyOf(problems);
        this.run = run;
    }

    @Override
    public List<String> names() {
        return names;
    }

    /** Returns the value of a variable such as {@code tau} or {@code theta[0]}. */
    public double value(String name) {
        int index = names.indexOf(name);
        if (index < 0) {
            throw VariableNames.unknown(name, names);
        }
        return values[index];
    }

    /** Returns every element of an array such as {@code theta}, row after row. */
    public double[] values(String name) {
        return Arrays.stream(VariableNames.select(names, List.of(name)))
                .mapToDouble(index -> values[index])
                .toArray();
    }

    /** Returns the height of the peak. */
    public double logDensity() {
        return logDensity;
    }

    /**
     * Returns the peak in unconstrained coordinates.
     *
     * @throws IllegalStateException if the run stopped before it had a start
     */
    public double[] position() {
        if (ends.isEmpty()) {
            throw new IllegalStateException("the run stopped before it had a start");
        }
        return ends.getFirst().clone();
    }

    /** Returns where each climb ended, the highest first. */
    @Override
    public List<double[]> startPositions() {
        return ends.stream().map(double[]::clone).toList();
    }

    @Override
    public Summary summary() {
        List<Problem> all = new ArrayList<>(problems);
        all.addAll(run.problems());
        List<VariableSummary> variables = IntStream.range(0, values.length)
                .mapToObj(v -> new VariableSummary(
                        names.get(v),
                        VariableSummary.Estimates.of(values[v], Double.NaN, _ -> Double.NaN),
                        VariableSummary.Precision.UNKNOWN,
                        () -> _ -> Double.NaN))
                .toList();
        return new Summary(
                "a search for the peak, which reached log density " + SummaryTable.fixed(logDensity, 4)
                        + ". The table has that one point, and no posterior mean",
                false,
                variables,
                all);
    }

    @Override
    public RunRecord run() {
        return run;
    }

    @Override
    public String toString() {
        return "Mode[" + names.size() + " variables]";
    }
}
