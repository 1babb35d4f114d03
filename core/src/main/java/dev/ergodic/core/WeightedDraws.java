package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.Resampling;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.diagnostics.Ess;
import dev.ergodic.diagnostics.LogWeights;
import dev.ergodic.diagnostics.Psis;
import dev.ergodic.diagnostics.WeightedAnalysis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.sampling.ArraySampler;
import org.jspecify.annotations.Nullable;

/** Draws that stand for the target only together with their weights. Arrays are returned as copies. */
public class WeightedDraws implements Result {
    private final Parts parts;
    private final Map<String, Integer> indices = new HashMap<>();
    private @Nullable Summary summary;

    /** Where the weights come from, which decides what can be checked. */
    public enum Design {
        /** Exact draws with equal weights, which need no check. */
        EXACT,
        /** Ratios of densities at random points. The verdict checks their ESS and their Pareto k. */
        IMPORTANCE,
        /** Weights that a schedule has shaped, as in SMC and nested sampling. The verdict checks the ESS alone. */
        PARTICLES,
        /** A quadrature rule, which has no Monte Carlo error and no ESS. */
        QUADRATURE
    }

    /**
     * The logarithm of the target's integral.
     *
     * @param error the standard error of {@code log}
     * @param refusal why there is no evidence, or null if there is
     */
    public record Evidence(
            double log, double error, @Nullable String refusal) {
        /** Returns an estimate. */
        public static Evidence of(double log, double error) {
            return new Evidence(log, error, null);
        }

        /** Returns the estimate from independent, unbiased estimates of the integral, given as logarithms. */
        public static Evidence ofReplicates(double[] logEstimates) {
            return of(LogWeights.logMean(logEstimates), LogWeights.logMeanError(logEstimates));
        }

        /** Returns the lack of an estimate, for a reason that names the culprit. */
        public static Evidence refused(String reason) {
            return new Evidence(Double.NaN, Double.NaN, reason);
        }
    }

    /**
     * What a {@link WeightedDraws} is made of. It takes the arrays over, so they must not change afterwards.
     *
     * @param values indexed by variable and draw
     * @param logWeights one for each draw, on any common scale
     * @param groups for each draw, a number from 0 that it shares with the draws it depends on, such as those of its
     *     chain or its ancestor; null if all are independent. Errors come from the spread between groups.
     * @param constant which variables are constant by construction
     * @param problems what the run itself found
     * @param liveCounts for nested sampling, among how many live points each draw was the lowest; otherwise null
     */
    public record Parts(
            List<String> names,
            double[][] values,
            double[] logWeights,
            int @Nullable [] groups,
            Design design,
            Evidence evidence,
            IntPredicate constant,
            List<Problem> problems,
            RunRecord run,
            int @Nullable [] liveCounts) {
        /** Creates the parts of any method but nested sampling. */
        public Parts(
                List<String> names,
                double[][] values,
                double[] logWeights,
                int @Nullable [] groups,
                Design design,
                Evidence evidence,
                IntPredicate constant,
                List<Problem> problems,
                RunRecord run) {
            this(names, values, logWeights, groups, design, evidence, constant, problems, run, null);
        }

        WeightedAnalysis analysis() {
            WeightedAnalysis analysis =
                    groups == null ? WeightedAnalysis.of(logWeights) : WeightedAnalysis.of(logWeights, groups);
            return liveCounts == null ? analysis : analysis.nested(liveCounts);
        }
    }

    /** Creates the result of a run. */
    public WeightedDraws(Parts parts) {
        this.parts = parts;
        List<String> names = parts.names();
        double[][] values = parts.values();
        int count = parts.logWeights().length;
        Require.that(names.size() == values.length, "there are %d names for %d variables", names.size(), values.length);
        for (int i = 0; i < values.length; i++) {
            Require.that(indices.put(names.get(i), i) == null, "the name \"%s\" is used twice", names.get(i));
            Require.that(
                    values[i].length == count,
                    "\"%s\" has %d draws for %d weights",
                    names.get(i),
                    values[i].length,
                    count);
        }
    }

    /** Creates exact draws with equal weights. */
    WeightedDraws(List<String> names, double[][] values, IntPredicate constant, List<Problem> problems, RunRecord run) {
        this(new Parts(
                names,
                values,
                new double[values.length == 0 ? 0 : values[0].length],
                null,
                Design.EXACT,
                Evidence.refused("exact draws carry no weights"),
                constant,
                problems,
                run));
    }

    /** Returns a copy of anybody's independent importance draws, indexed by variable and draw. */
    public static WeightedDraws of(List<String> names, double[][] values, double[] logWeights) {
        return new WeightedDraws(new Parts(
                List.copyOf(names),
                Arrays.stream(values).map(double[]::clone).toArray(double[][]::new),
                logWeights.clone(),
                null,
                Design.IMPORTANCE,
                Evidence.ofReplicates(logWeights),
                _ -> false,
                List.of(),
                RunRecord.NONE));
    }

    @Override
    public final List<String> names() {
        return parts.names();
    }

    /** Returns the number of draws, those of weight zero included. */
    public final int drawCount() {
        return parts.logWeights().length;
    }

    /** Returns the draws of a variable such as {@code tau} or {@code x[0]}. Use them with their {@link #weights()}. */
    public final double[] values(String name) {
        Integer index = indices.get(name);
        if (index == null) {
            throw VariableNames.unknown(name, names());
        }
        return parts.values()[index].clone();
    }

    /** Returns one draw, with a value for each of {@link #names()}. */
    public final double[] draw(int index) {
        double[] draw = new double[parts.values().length];
        Arrays.setAll(draw, variable -> parts.values()[variable][index]);
        return draw;
    }

    /** Returns the logarithms of the weights, not normalised. */
    public final double[] logWeights() {
        return parts.logWeights().clone();
    }

    /**
     * Returns the weights, scaled to add up to 1.
     *
     * @throws IllegalArgumentException if none is positive
     */
    public final double[] weights() {
        return LogWeights.normalize(parts.logWeights());
    }

    /** Returns Kish's effective sample size of the weights. */
    public final double kishEss() {
        return Ess.kish(parts.logWeights());
    }

    /** Returns the shape of the weights' tail. Above 0.7, estimates from importance weights cannot be trusted. */
    public double paretoK() {
        return Psis.of(parts.logWeights()).paretoK();
    }

    /**
     * Returns the estimate of log Z, the logarithm of the target's integral: for a model, its marginal likelihood.
     *
     * @throws IllegalStateException if there is none, as under an improper prior
     */
    public final double logEvidence() {
        return evidence().log();
    }

    /** Returns the standard error of {@link #logEvidence()}. Trust it only if the summary has converged. */
    public final double logEvidenceError() {
        return evidence().error();
    }

    /** Returns the weighted mean of a function of a {@link #draw}, with its standard error. */
    public final Expectation expectation(ToDoubleFunction<double[]> function) {
        double[] terms = new double[drawCount()];
        Arrays.setAll(
                terms, i -> parts.logWeights()[i] == Double.NEGATIVE_INFINITY ? 0 : function.applyAsDouble(draw(i)));
        WeightedAnalysis analysis = parts.analysis().load(terms);
        return new Expectation(analysis.mean(), parts.design() == Design.QUADRATURE ? Double.NaN : analysis.mcseMean());
    }

    /**
     * Returns the same draws with Pareto-smoothed weights, which trade a little bias for less variance. The evidence
     * and Pareto k stay those of the raw weights.
     *
     * @throws IllegalStateException unless the weights are raw importance ratios
     */
    public final WeightedDraws smoothed() {
        if (parts.design() != Design.IMPORTANCE) {
            throw new IllegalStateException("only raw importance weights can be smoothed");
        }
        Psis psis = Psis.of(parts.logWeights());
        List<Problem> problems = new ArrayList<>(parts.problems());
        problems.addAll(WeightedVerdict.tailProblems(parts.logWeights()));
        return new WeightedDraws(new Parts(
                names(),
                parts.values(),
                psis.logWeights(),
                parts.groups(),
                Design.PARTICLES,
                parts.evidence(),
                parts.constant(),
                problems,
                run())) {
            @Override
            public double paretoK() {
                return psis.paretoK();
            }
        };
    }

    /** Returns {@code count} equally weighted draws in random order, by systematic resampling with the run's seed. */
    public final Draws resample(int count) {
        return resample(count, seed());
    }

    /** Returns {@code count} equally weighted draws in random order, by systematic resampling. */
    public final Draws resample(int count, long seed) {
        KeyedRandom random = new KeyedRandom(seed).rekey(Long.MIN_VALUE, 0);
        int[] picks = ArraySampler.shuffle(random, Resampling.systematic(parts.logWeights(), count, random));
        double[][] values = Arrays.stream(parts.values())
                .map(variable ->
                        Arrays.stream(picks).mapToDouble(pick -> variable[pick]).toArray())
                .toArray(double[][]::new);
        return new Draws(new WeightedDraws(names(), values, parts.constant(), List.of(), run()), this, count);
    }

    @Override
    public final synchronized Summary summary() {
        if (summary == null) {
            summary = WeightedVerdict.summarize(parts);
        }
        return summary;
    }

    @Override
    public final RunRecord run() {
        return parts.run();
    }

    @Override
    public String toString() {
        return "WeightedDraws[" + drawCount() + " draws, " + names().size() + " variables]";
    }

    final Parts parts() {
        return parts;
    }

    private Evidence evidence() {
        if (parts.evidence().refusal() != null) {
            throw new IllegalStateException(
                    "there is no evidence: " + parts.evidence().refusal());
        }
        return parts.evidence();
    }
}
