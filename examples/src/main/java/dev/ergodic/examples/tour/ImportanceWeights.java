package dev.ergodic.examples.tour;

import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.targets.Targets;
import java.util.SplittableRandom;

/** Measures how uneven importance weights become, as the dimension grows. */
final class ImportanceWeights {
    private static final String PROBLEM = """
            Why throw proposals away? Importance sampling keeps them all, and weights each by the target's density \
            over the proposal's. But a weight is a product of d factors, and soon a few draws carry nearly all of \
            it. Kish's effective sample size (ESS) says how many equally weighted draws the sample is worth. The \
            target is again N(0, I), and the proposal is 1.5 times as wide.""";
    private static final String CAPTION = """
            The decay is slower than rejection's, but still exponential. Beyond about 24 dimensions the measured \
            ESS is noisy and too hopeful, because the sample usually misses the rare draws that matter most. A \
            Pareto k above 0.7 gives that away.""";

    static final Chapter CHAPTER = new Chapter(
            "3", "Importance weights collapse", PROBLEM, "Importance", "multimodal", ImportanceWeights::run);

    private static final int DRAWS = 20_000;
    private static final double WIDTH = 1.5;

    private ImportanceWeights() {}

    static Findings run(SplittableRandom seeds) {
        Table table = new Table("importance", "Weights of 20,000 draws");
        for (int d : new int[] {1, 2, 4, 8, 16, 24, 32, 48, 64}) {
            WeightedDraws fit = Sampling.of(Targets.gaussian(d))
                    .using(Importance.of(Reference.normal(d, WIDTH)))
                    .draws(DRAWS)
                    .seed(seeds.nextLong())
                    .run();
            table.row("dimension", d)
                    .put("ESS per draw", fit.kishEss() / DRAWS)
                    .put("limit", limit(d))
                    .put("measured / limit", fit.kishEss() / DRAWS / limit(d))
                    .put("Pareto k", fit.paretoK());
        }
        Chart chart = Chart.of("N(0, I) from proposals N(0, 1.5²I)", "dimension d", "ESS per draw")
                .logY()
                .size(760, 400)
                .add(table.points("ESS per draw"))
                .add(Series.curve("limit for many draws", ImportanceWeights::limit))
                .add(Series.horizontal("floor: one draw has all the weight", 1.0 / DRAWS)
                        .color(Series.RED));
        return new Findings(chart, CAPTION, table);
    }

    /** The ESS per draw that an endless sample would have. */
    static double limit(double d) {
        return Math.pow(Math.pow(WIDTH, 4) / (2 * WIDTH * WIDTH - 1), -d / 2);
    }
}
