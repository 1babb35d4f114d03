package dev.ergodic.examples.tour;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.hamiltonian.Aaps;
import dev.ergodic.samplers.hamiltonian.Barker;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/** Measures how much gradient samplers depend on their settings, on a curved target. */
final class StepSizes {
    private static final String PROBLEM = """
            HMC has a step size ε and a number of steps L. Short paths crawl, long ones come back to where they \
            began, and large steps are rejected wherever the target curves sharply. AAPS and NUTS let the \
            trajectory decide its own length. Barker's proposal uses the gradient only to choose a direction, so a \
            step that is too large does it little harm. Warm-up can then tune what is left. The target is a \
            banana.""";
    private static final String CAPTION = """
            HMC has the highest peak, but only where Lε is about 2 to 4, and the best step for one L is poor for \
            another. AAPS and NUTS give up some of that peak for flatter curves, and Barker holds up where they \
            all fail. There is no sharp limit on ε: as it grows, more and more of the banana's tails become \
            unstable. Each point averages 8 or 20 chains of 2000 draws. Such short chains seldom reach the tails, \
            so the figures are on the hopeful side.""";

    static final Chapter CHAPTER =
            new Chapter("6", "Somebody has to choose the step", PROBLEM, "Nuts", "banana", StepSizes::run);

    private static final KnownTarget<ThirdOrderLogDensity> BANANA = Targets.banana();
    private static final int EXACT_STARTS = 40_000;

    private StepSizes() {}

    static Findings run(SplittableRandom seeds) {
        Table table = new Table("step-size", "Effective draws per 1000 gradients, in the slower coordinate");
        Table acceptance = new Table("step-size-acceptance", "Acceptance of one step from each of 40,000 exact draws");
        for (double step : new double[] {0.1, 0.2, 0.3, 0.35, 0.4, 0.45, 0.5, 0.55, 0.6, 0.7}) {
            Hmc hmc = Hmc.defaults().unitMetric().stepSize(step);
            Aaps aaps = Aaps.defaults().unitMetric().stepSize(step);
            Nuts nuts = Nuts.defaults().maxHalvings(0).unitMetric().stepSize(step);
            Barker barker = Barker.defaults().unitMetric().stepSize(step);

            table.row("step size", step);
            for (int steps : new int[] {5, 10, 20, 37}) {
                table.put("HMC, L = " + steps, efficiency(hmc.steps(steps), 20, seeds));
            }
            for (int segments : new int[] {2, 4, 8, 16}) {
                table.put("AAPS, K = " + segments, efficiency(aaps.segments(segments), 8, seeds));
            }
            table.put("NUTS", efficiency(nuts, 8, seeds)).put("Barker", efficiency(barker, 20, seeds));
            acceptance
                    .row("step size", step)
                    .put("HMC, L = 20", acceptance(hmc.steps(20), seeds))
                    .put("AAPS, K = 8", acceptance(aaps.segments(8), seeds))
                    .put("NUTS", acceptance(nuts, seeds))
                    .put("Barker", acceptance(barker, seeds));
        }
        Table tuned = new Table("step-size-tuned", "With nothing set by hand")
                .row("sampler", "Nuts.defaults()")
                .put("ESS per 1000 gradients", efficiency(Nuts.defaults(), 20, seeds))
                .row("sampler", "Barker.defaults()")
                .put("ESS per 1000 gradients", efficiency(Barker.defaults(), 20, seeds));

        Picture picture = Picture.grid(
                2,
                efficiencyChart("HMC, with L steps", table, 1, 5),
                efficiencyChart("AAPS, with K segments", table, 5, 9),
                efficiencyChart("NUTS and Barker", table, 9, 11)
                        .add(selfTuned(tuned, "Nuts.defaults()", 0))
                        .add(selfTuned(tuned, "Barker.defaults()", 1)),
                plot(
                        Chart.of("Acceptance", "step size ε", "probability of accepting")
                                .yRange(0, 1),
                        acceptance,
                        1,
                        5));
        return new Findings(picture, CAPTION, table, acceptance, tuned);
    }

    private static double efficiency(MarkovSampler<GradientLogDensity> sampler, int chains, SplittableRandom seeds) {
        int warmup = 200;
        int draws = 2000;
        Chains fit = Sampling.of(BANANA)
                .using(sampler)
                .chains(chains)
                .startEachAt(Targets.standard().draws(chains, seeds.nextLong()))
                .warmup(warmup)
                .draws(draws)
                .seed(seeds.nextLong())
                .run();
        double[][] x = fit.values("x[0]");
        double[][] y = fit.values("x[1]");
        double ess = IntStream.range(0, chains)
                .mapToDouble(chain -> Math.min(Measures.ess(x[chain]), Measures.ess(y[chain])))
                .sum();
        double gradientsAfterWarmup = (double) fit.gradientEvaluations() * draws / (warmup + draws);
        return 1000 * ess / gradientsAfterWarmup;
    }

    /** Drives the kernel by hand from exact draws, since a chain would avoid the places where it is rejected. */
    private static double acceptance(MarkovSampler<GradientLogDensity> sampler, SplittableRandom seeds) {
        Kernel kernel = sampler.kernel(BANANA.evaluator(), sampler.warmup().initialTuning(2));
        UniformRandomProvider random = seeds.split()::nextLong;
        Stats stats = new Stats();
        double sum = 0;
        for (double[] start : BANANA.draws(EXACT_STARTS, seeds.nextLong())) {
            stats.clear();
            kernel.step(new Point(start), random, stats);
            sum += stats.acceptance();
        }
        return sum / EXACT_STARTS;
    }

    private static Series selfTuned(Table tuned, String sampler, int color) {
        return Series.horizontal(sampler, tuned.get(sampler, "ESS per 1000 gradients"))
                .color(Series.palette(color));
    }

    private static Chart efficiencyChart(String title, Table table, int fromColumn, int toColumn) {
        return plot(
                Chart.of(title, "step size ε", "ESS per 1000 gradients").yRange(0, 40), table, fromColumn, toColumn);
    }

    private static Chart plot(Chart axes, Table table, int fromColumn, int toColumn) {
        Chart chart = axes.size(540, 340);
        for (String header : table.headers().subList(fromColumn, toColumn)) {
            chart = chart.add(table.connected(header));
        }
        return chart;
    }
}
