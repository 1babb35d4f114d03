package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;

/**
 * The estimates for every variable of a result, and the verdict on whether to trust them.
 *
 * <p>Chains are {@link #converged()} when every variable has a bulk and a tail ESS of at least 100 for each chain and
 * an R-hat that chance can explain, no chain is stuck or a copy of another, and the run itself met no failure, such as
 * a divergence. A variable that is constant by construction is exempt. Otherwise {@link #problems()} says what to do.
 *
 * <p>A summary is immutable. It refers to the draws that it was made from, which must not change.
 */
public final class Summary {
    private static final int MOST_ROWS = 30;
    private static final int WORST_ROWS = 5;

    private final String source;
    private final boolean fromChains;
    private final List<VariableSummary> variables;
    private final Map<String, VariableSummary> byName = new HashMap<>();
    private final List<Problem> problems;
    private final boolean mixed;

    Summary(String source, boolean fromChains, List<VariableSummary> variables, List<Problem> problems) {
        this(source, fromChains, variables, problems, true);
    }

    Summary(String source, boolean fromChains, List<VariableSummary> variables, List<Problem> problems, boolean mixed) {
        this.mixed = mixed;
        this.source = source;
        this.fromChains = fromChains;
        this.variables = List.copyOf(variables);
        this.problems = problems.stream()
                .sorted(Comparator.comparing(Problem::severity))
                .toList();
        for (VariableSummary variable : variables) {
            Require.that(
                    byName.put(variable.name(), variable) == null, "two variables are named \"%s\"", variable.name());
        }
    }

    /** Summarises anybody's chains, given as {@code [variable][chain][draw]}. */
    public static Summary ofChains(List<String> names, double[][][] values) {
        return ofChains(names, values, _ -> false, List.of());
    }

    /**
     * Summarises the chains of a run, which may hold few draws or none.
     *
     * @param values {@code [variable][chain][draw]}, with chains of one length
     * @param constantByConstruction which variables, by index, are not meant to move
     * @param problemsOfTheRun what the sampler noticed and the draws do not show
     */
    public static Summary ofChains(
            List<String> names,
            double[][][] values,
            IntPredicate constantByConstruction,
            List<Problem> problemsOfTheRun) {
        return new ChainVerdict(names, values, constantByConstruction).summarize(problemsOfTheRun, () -> {});
    }

    /**
     * Returns the variable of this name, such as {@code tau} or {@code theta[0]}.
     *
     * @throws IllegalArgumentException listing the nearest names, if there is none
     */
    public VariableSummary get(String name) {
        VariableSummary variable = byName.get(name);
        if (variable == null) {
            throw VariableNames.unknown(
                    name, variables.stream().map(VariableSummary::name).toList());
        }
        return variable;
    }

    /** Returns every variable, in the order of the result's names. */
    public List<VariableSummary> variables() {
        return variables;
    }

    /** Returns whether no check failed. Checks can show that draws are wrong, but never prove them right. */
    public boolean converged() {
        return problems.stream().noneMatch(Problem::isFailure);
    }

    /** Returns whether the method is biased, so that even converged draws only approximate the target. */
    public boolean approximate() {
        return problems.stream().anyMatch(problem -> problem.severity() == Problem.Severity.APPROXIMATION);
    }

    /** Returns what is wrong and what to do about it, the gravest first. */
    public List<Problem> problems() {
        return problems;
    }

    /** Returns the verdict as text, with a line for each problem. */
    public String verdict() {
        StringBuilder text = new StringBuilder(converged() ? "Converged" : "NOT CONVERGED");
        if (approximate()) {
            text.append(converged() ? ", but APPROXIMATE" : ", and APPROXIMATE");
        }
        text.append(": ").append(source).append('.');
        for (Problem problem : problems) {
            text.append("\n- ")
                    .append(problem.severity() == Problem.Severity.WARNING ? "Warning: " : "")
                    .append(problem);
        }
        return text.toString();
    }

    /** Returns a table of all variables, however many, and the verdict. */
    public String toFullString() {
        return SummaryTable.of(variables, fromChains) + "\n\n" + verdict();
    }

    /** Returns a table and the verdict. Of many variables it shows the first of each array and those that mix worst. */
    @Override
    public String toString() {
        if (variables.size() <= MOST_ROWS) {
            return toFullString();
        }
        Set<VariableSummary> shown = new HashSet<>();
        variables.stream()
                .filter(variable -> variable.sd() != 0)
                .sorted(Comparator.comparingDouble(Summary::smallestEss))
                .limit(WORST_ROWS)
                .forEach(shown::add);
        // Round by round, so that a long array does not crowd out what is declared after it.
        Map<String, Integer> seen = new HashMap<>();
        int[] placeInArray = new int[variables.size()];
        Arrays.setAll(
                placeInArray,
                i -> seen.merge(VariableNames.base(variables.get(i).name()), 1, Integer::sum));
        IntStream.range(0, variables.size())
                .boxed()
                .sorted(Comparator.comparingInt(i -> placeInArray[i]))
                .limit(MOST_ROWS - 2 * WORST_ROWS)
                .forEach(i -> shown.add(variables.get(i)));
        return SummaryTable.of(variables.stream().filter(shown::contains).toList(), fromChains) + "\n... and "
                + (variables.size() - shown.size()) + " more, none with a lower ESS: see toFullString().\n\n"
                + verdict();
    }

    /** Returns whether the chains pass the checks that more draws can mend. A divergence, say, is there to stay. */
    boolean mixed() {
        return mixed;
    }

    private static double smallestEss(VariableSummary variable) {
        double ess = Math.min(variable.essBulk(), variable.essTail());
        return Double.isNaN(ess) ? 0 : ess;
    }
}
