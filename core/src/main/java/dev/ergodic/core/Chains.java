package dev.ergodic.core;

import dev.ergodic.core.chain.ChainEnd;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.core.internal.checkpoint.SavedChains;
import dev.ergodic.diagnostics.Bfmi;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/** Draws from Markov chains of equal length, with the sampler's statistics. Arrays are returned as copies. */
public class Chains implements Result {
    private static final double LOW_BFMI = 0.3;

    private final Parts parts;
    private final Map<String, Integer> indices = new HashMap<>();
    private @Nullable Summary summary;

    /**
     * What a {@link Chains} is made of. It takes the arrays over, so they must not change afterwards.
     *
     * @param names the variables
     * @param values indexed by variable, chain and draw
     * @param statistics each indexed by chain and draw
     * @param constant which variables are constant by construction
     * @param problems what the run itself found; divergences and low E-BFMI are found from the statistics
     * @param warmupIterations how long each chain warmed up
     * @param run the runner's record
     * @param ends where each chain ended, for a warm start; empty if that is not known
     * @param warmupDraws the draws of warm-up, if they were kept
     */
    public record Parts(
            List<String> names,
            double[][][] values,
            Map<Statistic, double[][]> statistics,
            IntPredicate constant,
            List<Problem> problems,
            int warmupIterations,
            RunRecord run,
            List<ChainEnd> ends,
            @Nullable Chains warmupDraws) {
        /** Creates the parts of chains about which no more is known. */
        public Parts(
                List<String> names,
                double[][][] values,
                Map<Statistic, double[][]> statistics,
                IntPredicate constant,
                List<Problem> problems,
                int warmupIterations,
                RunRecord run) {
            this(names, values, statistics, constant, problems, warmupIterations, run, List.of(), null);
        }

        /** Returns these parts with the chains' ends and the draws of their warm-up. */
        public Parts with(List<ChainEnd> chainEnds, @Nullable Chains ofWarmup) {
            return new Parts(names, values, statistics, constant, problems, warmupIterations, run, chainEnds, ofWarmup);
        }
    }

    /** Creates the result of a run. */
    public Chains(Parts parts) {
        this.parts = parts;
        List<String> names = parts.names();
        double[][][] values = parts.values();
        Require.that(names.size() == values.length, "there are %d names for %d variables", names.size(), values.length);
        Require.that(values.length > 0 && values[0].length > 0, "there must be at least one variable and one chain");
        for (int i = 0; i < values.length; i++) {
            Require.that(indices.put(names.get(i), i) == null, "the name \"%s\" is used twice", names.get(i));
            requireShape(names.get(i), values[i]);
        }
        parts.statistics().forEach((statistic, series) -> requireShape(statistic.name(), series));
    }

    /** Creates a result that adds to what some chains report. */
    protected Chains(Chains draws) {
        this(draws.parts);
    }

    /** Returns a copy of anybody's draws, indexed by variable, chain and draw. */
    public static Chains of(List<String> names, double[][][] values) {
        return of(names, values, Map.of());
    }

    /** Returns a copy of anybody's draws, with statistics that are indexed by chain and draw. */
    public static Chains of(List<String> names, double[][][] values, Map<Statistic, double[][]> statistics) {
        Map<Statistic, double[][]> copies = new EnumMap<>(Statistic.class);
        statistics.forEach((statistic, series) -> copies.put(statistic, copy(series)));
        double[][][] copied = Arrays.stream(values).map(Chains::copy).toArray(double[][][]::new);
        return new Chains(new Parts(List.copyOf(names), copied, copies, _ -> false, List.of(), 0, RunRecord.NONE));
    }

    /**
     * Returns the draws in a checkpoint that no run is using, whatever model and release made them.
     *
     * @throws CheckpointException if the file is damaged or holds no draws of chains
     */
    public static Chains fromCheckpoint(Path file) {
        return SavedChains.read(file);
    }

    @Override
    public final List<String> names() {
        return parts.names();
    }

    /** Returns the number of chains. */
    public final int chainCount() {
        return parts.values()[0].length;
    }

    /** Returns the number of draws in each chain. */
    public final int drawCount() {
        return parts.values()[0][0].length;
    }

    /** Returns the number of warm-up iterations that each chain made. */
    public final int warmupIterations() {
        return parts.warmupIterations();
    }

    /** Returns the draws of warm-up, if {@link Plan#keepWarmup()} asked for them. They do not follow the target. */
    public final Optional<Chains> warmupDraws() {
        return Optional.ofNullable(parts.warmupDraws());
    }

    /** Returns where each chain ended and how it was tuned, or nothing for draws that were made elsewhere. */
    public final List<ChainEnd> ends() {
        return parts.ends().stream()
                .map(end -> new ChainEnd(end.position().clone(), end.stepSize(), end.metric()))
                .toList();
    }

    /** Returns the draws of a variable such as {@code tau} or {@code theta[0]}, indexed by chain and draw. */
    public final double[][] values(String name) {
        Integer index = indices.get(name);
        if (index == null) {
            String element = names().get(VariableNames.select(names(), List.of(name))[0]);
            throw new IllegalArgumentException(
                    "\"" + name + "\" has elements: ask for one, such as \"" + element + "\"");
        }
        return copy(parts.values()[index]);
    }

    /** Returns the draws of a variable, chain after chain. */
    public final double[] pooled(String name) {
        return Arrays.stream(values(name)).flatMapToDouble(Arrays::stream).toArray();
    }

    /** Returns a statistic, indexed by chain and draw, if the sampler reports it. */
    public final Optional<double[][]> statistic(Statistic statistic) {
        return Optional.ofNullable(parts.statistics().get(statistic)).map(Chains::copy);
    }

    /**
     * Returns what the method reported that neither the draws nor their statistics show, such as that it is
     * approximate or met NaN densities. The summary includes these.
     */
    public final List<Problem> caveats() {
        return List.copyOf(parts.problems());
    }

    /** Returns the variables that are constant by construction. Any other that never moves counts as stuck. */
    public final List<String> constants() {
        return VariableNames.where(names(), parts.constant());
    }

    /** Returns the number of draws that a divergent step led to. */
    public final long divergences() {
        // A kernel that reports no trajectory leaves NaN at its other draws.
        return all(Statistic.DIVERGENT).filter(flag -> flag > 0).count();
    }

    /** Returns the mean probability of accepting, or NaN if the sampler has none. */
    public final double acceptanceRate() {
        return all(Statistic.ACCEPTANCE).average().orElse(Double.NaN);
    }

    @Override
    public final RunRecord run() {
        return parts.run();
    }

    @Override
    public final Summary summary() {
        return summary(() -> {});
    }

    final synchronized Summary summary(Runnable beforeEachVariable) {
        if (summary == null) {
            summary = new ChainVerdict(names(), parts.values(), parts.constant())
                    .summarize(problems(), beforeEachVariable);
        }
        return summary;
    }

    @Override
    public String toString() {
        return "Chains[" + chainCount() + " chains of " + drawCount() + " draws, " + names().size() + " variables]";
    }

    /** Returns other draws of the same run and variables, with no statistics. */
    final Chains withValues(double[][][] values) {
        return new Chains(
                new Parts(names(), values, Map.of(), parts.constant(), problems(), warmupIterations(), run()));
    }

    private List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        if (divergences() > 0) {
            problems.add(Problem.failure(
                    divergences() + " of " + (long) chainCount() * drawCount()
                            + " draws ended in a divergence, so part of the target may have been missed.",
                    "Try Walnuts, which shrinks its steps where it must. Or raise targetAcceptance (to 0.95, say), or"
                            + " reparameterise: write a hierarchical model in"
                            + " non-centred form, and give bounded parameters their constraint."));
        }
        problems.addAll(parts.problems());
        problems.addAll(run().problems());
        double[][] energies = parts.statistics().get(Statistic.ENERGY);
        if (energies != null
                && drawCount() >= 100
                && Arrays.stream(energies).anyMatch(chain -> Bfmi.of(chain) < LOW_BFMI)) {
            problems.add(
                    Problem.warning(
                            "E-BFMI is below " + LOW_BFMI + ", so the chains move slowly between energy levels.",
                            "Look for heavy tails or a funnel, and reparameterise: write a hierarchical model in non-centred"
                                    + " form. A funnel's neck can be missed with no divergence: a long run of Walnuts enters it."));
        }
        return problems.stream().distinct().toList();
    }

    private DoubleStream all(Statistic statistic) {
        return Arrays.stream(parts.statistics().getOrDefault(statistic, new double[0][]))
                .flatMapToDouble(Arrays::stream);
    }

    private void requireShape(String name, double[][] series) {
        boolean fits = series.length == chainCount();
        for (double[] chain : series) {
            fits &= chain.length == drawCount();
        }
        Require.that(fits, "\"%s\" must have %d chains of %d draws, like the first", name, chainCount(), drawCount());
    }

    private static double[][] copy(double[][] series) {
        return Arrays.stream(series).map(double[]::clone).toArray(double[][]::new);
    }
}
