package dev.ergodic.core;

import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;

/** Equally weighted draws that form no chain. Arrays are returned as copies. */
public class Draws implements Result {
    private final WeightedDraws draws;
    private final WeightedDraws source;
    private final long proposals;

    /**
     * Creates the result of a run that made exact, independent draws. It takes the arrays over.
     *
     * @param values indexed by variable and draw
     * @param constant which variables are constant by construction
     * @param proposals how many were tried, the rejected ones included
     */
    public Draws(
            List<String> names,
            double[][] values,
            IntPredicate constant,
            List<Problem> problems,
            long proposals,
            RunRecord run) {
        this(new WeightedDraws(names, values, constant, problems, run), proposals);
    }

    private Draws(WeightedDraws draws, long proposals) {
        this(draws, draws, proposals);
    }

    Draws(Draws other) {
        this(other.draws, other.source, other.proposals);
    }

    /** The estimates come from {@code source}, since copies of a draw must not pass for more information. */
    Draws(WeightedDraws draws, WeightedDraws source, long proposals) {
        this.draws = draws;
        this.source = source;
        this.proposals = proposals;
    }

    @Override
    public List<String> names() {
        return draws.names();
    }

    /** Returns the number of draws. */
    public int drawCount() {
        return draws.drawCount();
    }

    /** Returns the draws of a variable such as {@code tau} or {@code x[0]}. */
    public double[] values(String name) {
        return draws.values(name);
    }

    /** Returns one draw, with a value for each of {@link #names()}. */
    public double[] draw(int index) {
        return draws.draw(index);
    }

    /** Returns how many proposals were made, the rejected ones included. */
    public long proposals() {
        return proposals;
    }

    /** Returns the number of draws for each proposal. */
    public double acceptanceRate() {
        return (double) drawCount() / proposals;
    }

    /**
     * Returns the mean of a function of a draw, with its standard error. After resampling, both are those of the
     * weighted draws.
     */
    public Expectation expectation(ToDoubleFunction<double[]> function) {
        return source.expectation(function);
    }

    /** Returns the summary. After resampling it is that of the weighted draws, whose ESS the copies cannot exceed. */
    @Override
    public Summary summary() {
        return source.summary();
    }

    @Override
    public RunRecord run() {
        return draws.run();
    }

    @Override
    public String toString() {
        return "Draws[" + drawCount() + " draws, " + names().size() + " variables]";
    }
}
