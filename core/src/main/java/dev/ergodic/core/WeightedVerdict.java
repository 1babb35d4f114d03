package dev.ergodic.core;

import dev.ergodic.core.WeightedDraws.Design;
import dev.ergodic.diagnostics.Psis;
import dev.ergodic.diagnostics.WeightedAnalysis;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/** Summarises weighted draws, and gathers what speaks against them. */
final class WeightedVerdict {
    private static final int LEAST_ESS = 100;

    private WeightedVerdict() {}

    static Summary summarize(WeightedDraws.Parts parts) {
        WeightedAnalysis analysis = parts.analysis();
        List<VariableSummary> variables = IntStream.range(0, parts.values().length)
                .mapToObj(v -> describe(parts, v, analysis.load(parts.values()[v])))
                .toList();
        List<Problem> problems = new ArrayList<>(parts.problems());
        problems.addAll(parts.run().problems());
        if (parts.logWeights().length == 0) {
            problems.add(Problem.failure("There are no draws.", "Let the run go on for longer, or resume it."));
        } else if (analysis.essKish() == 0) {
            problems.add(Problem.failure(
                    "Every weight is zero: no point fell where the target has mass.",
                    "Move or widen the proposal, prior or box."));
        } else {
            List<VariableSummary> nonFinite =
                    variables.stream().filter(v -> !Double.isFinite(v.mean())).toList();
            if (!nonFinite.isEmpty()) {
                problems.add(ChainVerdict.nonFinite(nonFinite));
            }
            if (parts.design() == Design.IMPORTANCE) {
                problems.addAll(tailProblems(parts.logWeights()));
            }
            if (parts.design() == Design.IMPORTANCE || parts.design() == Design.PARTICLES) {
                problems.addAll(sizeProblems(parts, variables, analysis.essKish()));
            }
        }
        return new Summary(source(parts, analysis.essKish()), false, variables, problems);
    }

    static List<Problem> tailProblems(double[] logWeights) {
        Psis psis = Psis.of(logWeights);
        if (psis.reliable()) {
            return List.of();
        }
        return List.of(Problem.failure(
                String.format(
                        Locale.ROOT,
                        "Pareto k is %.2f, above %.2f: rare, huge weights rule the estimates, and the errors are too small.",
                        psis.paretoK(),
                        Psis.threshold(logWeights.length)),
                "Use a proposal with heavier tails and closer to the target, or try Smc."));
    }

    private static List<Problem> sizeProblems(WeightedDraws.Parts parts, List<VariableSummary> variables, double kish) {
        List<VariableSummary> free = IntStream.range(0, variables.size())
                .filter(parts.constant().negate())
                .mapToObj(variables::get)
                .toList();
        List<VariableSummary> imprecise = free.stream()
                .filter(v -> v.sd() > 0 && !(v.essBulk() >= LEAST_ESS))
                .toList();
        String finding;
        if (kish < LEAST_ESS) {
            finding = "The weights' effective sample size is " + (int) kish + ", below " + LEAST_ESS + ".";
        } else if (!imprecise.isEmpty()) {
            finding = "The effective sample size is below " + LEAST_ESS + " for "
                    + ChainVerdict.list(imprecise, VariableSummary::name) + ".";
        } else if (!free.isEmpty() && free.stream().allMatch(v -> v.sd() == 0)) {
            finding = "All the weight lies on copies of one draw.";
        } else {
            return List.of();
        }
        return List.of(Problem.failure(finding, "Take more draws, or start from a law that is closer to the target."));
    }

    private static VariableSummary describe(WeightedDraws.Parts parts, int variable, WeightedAnalysis a) {
        return new VariableSummary(
                parts.names().get(variable),
                VariableSummary.Estimates.of(a.mean(), a.sd(), a::quantile),
                parts.design() == Design.QUADRATURE
                        ? VariableSummary.Precision.UNKNOWN
                        : new VariableSummary.Precision(a.mcseMean(), a.mcseSd(), a.essMean(), a.essTail(), Double.NaN),
                () -> parts.analysis().load(parts.values()[variable])::quantile);
    }

    private static String source(WeightedDraws.Parts parts, double kish) {
        int count = parts.logWeights().length;
        String draws = switch (parts.design()) {
            case EXACT -> count + " independent draws";
            case QUADRATURE -> count + " grid points";
            case IMPORTANCE, PARTICLES -> count + " weighted draws, Kish ESS " + (int) Math.rint(kish);
        };
        WeightedDraws.Evidence evidence = parts.evidence();
        return Double.isFinite(evidence.log())
                ? draws + ", log evidence " + SummaryTable.fixed(evidence.log(), 4) + " +/- "
                        + SummaryTable.roughly(evidence.error())
                : draws;
    }
}
