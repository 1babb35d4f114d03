package dev.ergodic.targets;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.diagnostics.ChainAnalysis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.commons.statistics.distribution.TDistribution;

/** The tests that need only whole runs, and so suit every method. The plan's variables are the test statistics. */
record PlanTests(KnownTarget<?> target, Plan<?> plan, long seed, double rateOfEach) {
    private static final int CHAINS = 4;
    private static final int MOST_KEPT = 25_000;
    /** Below this many effective draws, an average is too far from normal to judge. */
    private static final int FEWEST_EFFECTIVE = 200;
    /** An error bar from autocorrelations is about as certain as one from batches of this many effective draws. */
    private static final double EFFECTIVE_DRAWS_PER_BATCH = 10;

    private static final int EXACT_DRAWS = 4000;

    private record Estimate(double mean, double sd, double standardError) {}

    CheckReport.Finding longRunOfChains(int steps) {
        int thin = Math.ceilDiv(steps, CHAINS * MOST_KEPT);
        return longRun(steps / CHAINS / thin, thin);
    }

    CheckReport.Finding longRun(int draws, int thin) {
        Result result = (thin > 1 ? plan.thin(thin) : plan).draws(draws).run();
        double[] trueSds = trueSds();
        List<Discrepancy> discrepancies = new ArrayList<>();
        double fewest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < trueSds.length; i++) {
            TestStatistic statistic = target.statistics().get(i);
            Estimate estimate = estimate(result, statistic.name());
            double effective = Math.pow(estimate.sd() / estimate.standardError(), 2);
            if (!(effective >= FEWEST_EFFECTIVE && estimate.sd() > 0)) {
                String detail = String.format(
                        Locale.ROOT,
                        "\"%s\" has %.0f effective draws, too few to judge: the sampler is stuck, or needs more steps",
                        statistic.name(),
                        estimate.sd() > 0 ? effective : 0);
                return new CheckReport.Finding(CheckReport.Part.LONG_RUN, false, detail);
            }
            fewest = Math.min(fewest, effective);
            // A run that happens to miss a skewed statistic's tail also understates its spread.
            double standardError = estimate.standardError() * Math.max(1, trueSds[i] / estimate.sd());
            double limit = TDistribution.of(Math.min(1e6, effective / EFFECTIVE_DRAWS_PER_BATCH))
                    .inverseSurvivalProbability(rateOfEach / 2);
            discrepancies.add(
                    new Discrepancy(statistic.name(), estimate.mean() - statistic.mean(), standardError, limit));
        }
        return Discrepancy.judge(CheckReport.Part.LONG_RUN, discrepancies, Math.round(fewest) + " effective draws");
    }

    CheckReport.Finding threads(Plan<?> brief) {
        Result alone = brief.threads(1).run();
        Result together = brief.threads(3).run();
        for (String name : alone.names()) {
            if (!Arrays.equals(bits(alone, name), bits(together, name))) {
                return new CheckReport.Finding(
                        CheckReport.Part.THREADS,
                        false,
                        "one seed gave different draws: look for state that chains share, or another generator");
            }
        }
        return new CheckReport.Finding(CheckReport.Part.THREADS, true, "the same bits on 1 thread and on 3");
    }

    private double[] trueSds() {
        List<TestStatistic> statistics = target.statistics();
        double[] squares = new double[statistics.size()];
        double[] x = new double[target.dimension()];
        KeyedRandom random = new KeyedRandom(seed).rekey(KernelTests.STREAM + 1, 0);
        for (int draw = 0; draw < EXACT_DRAWS; draw++) {
            target.draw(random, x);
            for (int i = 0; i < squares.length; i++) {
                squares[i] +=
                        Math.pow(statistics.get(i).at(x) - statistics.get(i).mean(), 2);
            }
        }
        return Arrays.stream(squares).map(sum -> Math.sqrt(sum / EXACT_DRAWS)).toArray();
    }

    private static Estimate estimate(Result result, String name) {
        if (result instanceof Chains chains) {
            // A whole summary would sort every series, which takes longer than the run.
            ChainAnalysis analysis = ChainAnalysis.of(chains.values(name));
            return new Estimate(analysis.mean(), analysis.sd(), analysis.mcseMean());
        }
        VariableSummary variable = result.summary().get(name);
        return new Estimate(variable.mean(), variable.sd(), variable.mcseMean());
    }

    private static double[] bits(Result result, String name) {
        if (result instanceof Chains chains) {
            return chains.pooled(name);
        }
        Estimate estimate = estimate(result, name);
        return new double[] {estimate.mean(), estimate.sd(), estimate.standardError()};
    }
}
