package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.diagnostics.ChainAnalysis;
import dev.ergodic.diagnostics.Rhat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** Summarises chains variable by variable, and gathers what speaks against their convergence. */
final class ChainVerdict {
    private static final int ESS_PER_CHAIN = 100;
    private static final double ALWAYS_FINE_RHAT = 1.01;
    private static final double NEVER_FINE_RHAT = 1.05;
    /** The chance that healthy chains fail on R-hat, over all variables together. */
    private static final double FALSE_ALARM_RATE = 0.01;
    /** A spread beyond this is taken for a runaway if the chains also disagree; natural units alone never are. */
    private static final double HUGE_SD = 1e8;

    private static final double NEAR_OVERFLOW = 1e300;
    private static final int FEWEST_DRAWS = 6;

    private final List<String> names;
    private final double[][][] values;
    private final IntPredicate constant;
    private final int chains;
    private final int length;
    private final List<VariableSummary> nonFinite = new ArrayList<>();
    private final List<VariableSummary> runaway = new ArrayList<>();
    private final List<VariableSummary> disagreeing = new ArrayList<>();
    private final List<VariableSummary> imprecise = new ArrayList<>();
    private @Nullable EnsemblePrecision ensembles;

    ChainVerdict(List<String> names, double[][][] values, IntPredicate constant) {
        Require.that(names.size() == values.length, "there are %d names for %d variables", names.size(), values.length);
        this.names = names;
        this.values = values;
        this.constant = constant;
        chains = values.length == 0 ? 0 : values[0].length;
        length = chains == 0 ? 0 : values[0][0].length;
        for (int v = 0; v < values.length; v++) {
            Require.that(
                    values[v].length == chains && Arrays.stream(values[v]).allMatch(chain -> chain.length == length),
                    "every variable must have %d chains of %d draws, like the first chain of %s, but %s has not",
                    chains,
                    length,
                    names.getFirst(),
                    names.get(v));
        }
    }

    /** Takes each chain for an ensemble, whose series has this many walkers' values for each draw. */
    ChainVerdict ofEnsembles(int walkers) {
        ensembles = new EnsemblePrecision(walkers);
        return this;
    }

    Summary summarize(List<Problem> problemsOfTheRun, Runnable beforeEachVariable) {
        List<VariableSummary> variables = new ArrayList<>();
        ChainAnalysis analysis = ChainAnalysis.of(draws(0));
        for (int v = 0; v < values.length; v++) {
            beforeEachVariable.run();
            VariableSummary variable = describe(names.get(v), draws(v), analysis.load(draws(v)));
            variables.add(variable);
            if (!analysis.isFinite()) {
                nonFinite.add(variable);
            } else if (!constant.test(v) && variable.sd() > 0) {
                judge(variable, analysis);
            }
        }
        List<Problem> problems = new ArrayList<>(problemsOfTheRun);
        if (length < FEWEST_DRAWS) {
            problems.add(Problem.failure(
                    length == 0 ? "There are no draws." : "There are too few draws to judge.",
                    "Let the run go on for longer, or resume it."));
        } else {
            problems.addAll(new ChainMovement(names, values, constant).problems());
            addFindings(problems);
        }
        String source =
                chains + (chains == 1 ? " chain of " : " chains of ") + length + (length == 1 ? " draw" : " draws");
        if (ensembles != null) {
            problems.addAll(ensembles.problems());
            source = ensembles.describe(chains, length);
        }
        return new Summary(source, true, variables, problems, problems.size() == problemsOfTheRun.size());
    }

    private double[][] draws(int variable) {
        return chains == 0 ? new double[1][0] : values[variable];
    }

    private VariableSummary describe(String name, double[][] draws, ChainAnalysis a) {
        return new VariableSummary(
                name,
                VariableSummary.Estimates.of(a.mean(), a.sd(), a::quantile),
                ensembles != null
                        ? ensembles.of(name, draws, a)
                        : new VariableSummary.Precision(a.mcseMean(), a.mcseSd(), a.essBulk(), a.essTail(), a.rhat()),
                () -> ChainAnalysis.of(draws)::quantile);
    }

    private void judge(VariableSummary variable, ChainAnalysis analysis) {
        boolean agree = variable.rhat() <= ALWAYS_FINE_RHAT
                || (variable.rhat() <= NEVER_FINE_RHAT && variable.rhat() <= chanceBound(variable, analysis));
        double largest = Math.max(-analysis.quantile(0), analysis.quantile(1));
        if (largest > NEAR_OVERFLOW || (variable.sd() > HUGE_SD && variable.rhat() > NEVER_FINE_RHAT)) {
            runaway.add(variable);
        }
        if (!agree) {
            disagreeing.add(variable);
        }
        if (!(ess(variable) >= ESS_PER_CHAIN * chains)) {
            imprecise.add(variable);
        }
    }

    private double chanceBound(VariableSummary variable, ChainAnalysis analysis) {
        double folded = analysis.essFolded();
        double ess = folded < variable.essBulk() ? folded : variable.essBulk();
        // Disagreement lowers the ESS too, and must not excuse itself that way.
        double least = ESS_PER_CHAIN * chains;
        return Rhat.chanceBound(chains, ess > least ? ess : least, FALSE_ALARM_RATE / values.length);
    }

    private void addFindings(List<Problem> problems) {
        if (!nonFinite.isEmpty()) {
            problems.add(nonFinite(nonFinite));
        }
        if (!runaway.isEmpty()) {
            problems.add(Problem.failure(
                    "The draws run off to huge values: " + list(runaway, VariableSummary::name) + " may be improper.",
                    "Give every parameter a proper prior, and check that the density falls off in all directions."));
        }
        if (!disagreeing.isEmpty()) {
            disagreeing.sort(Comparator.comparingDouble(VariableSummary::rhat).reversed());
            problems.add(Problem.failure(
                    "The chains disagree or drift: R-hat is too high for "
                            + list(disagreeing, v -> v.name() + " (" + SummaryTable.fixed(v.rhat(), 3) + ")") + ".",
                    "Warm up and draw for longer. If that does not help, the target may have separate modes (try"
                            + " ParallelTempering or Smc), or "
                            + disagreeing.getFirst().name() + " may be improper."));
        }
        if (!imprecise.isEmpty()) {
            imprecise.sort(Comparator.comparingDouble(ChainVerdict::ess));
            double shortfall = ESS_PER_CHAIN * chains / ess(imprecise.getFirst());
            problems.add(Problem.failure(
                    "The effective sample size is below " + ESS_PER_CHAIN * chains + " for "
                            + list(imprecise, v -> v.name() + " (" + SummaryTable.fixed(Math.floor(ess(v)), 0) + ")")
                            + ".",
                    shortfall < 20
                            ? "Take about " + (int) Math.ceil(1.5 * shortfall) + " times as many draws."
                            : "Take far more draws, reparameterise, or try another sampler."));
        }
    }

    static Problem nonFinite(List<VariableSummary> variables) {
        return Problem.failure(
                "Some draws of " + list(variables, VariableSummary::name) + " are NaN or infinite.",
                "Look for an overflow, a division by zero or an improper prior.");
    }

    private static double ess(VariableSummary variable) {
        return Math.min(variable.essBulk(), variable.essTail());
    }

    static String list(List<VariableSummary> variables, Function<VariableSummary, String> label) {
        return VariableNames.list(variables.stream().map(label).toList(), 3);
    }
}
