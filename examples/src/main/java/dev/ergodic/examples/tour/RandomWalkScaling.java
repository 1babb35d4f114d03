package dev.ergodic.examples.tour;

import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.metropolis.RandomWalk;
import java.util.SplittableRandom;

/** Measures a random walk's effective draws per step, as the dimension grows. */
final class RandomWalkScaling {
    private static final String PROBLEM = """
            Independent proposals fail because each must hit the shell from nothing. A Markov chain starts from \
            where it already is: it proposes a small step, and accepts it by the ratio of the densities. Its draws \
            are correlated, but with steps of 2.38/√d about 23% are accepted in any high dimension, and an \
            effective draw costs about 3d steps.""";
    private static final String CAPTION = """
            A power law replaces the exponential. Importance sampling is the better method up to about 23 \
            dimensions, and hopeless soon after.""";

    static final Chapter CHAPTER = new Chapter(
            "4", "A random walk pays only linearly", PROBLEM, "RandomWalk", "banana", RandomWalkScaling::run);

    private RandomWalkScaling() {}

    static Findings run(SplittableRandom seeds) {
        Table table = new Table("random-walk", "Effective draws per evaluation of the density");
        for (int d : Efficiency.DIMENSIONS) {
            Efficiency walk = walk(d, seeds.nextLong());
            table.row("dimension", d)
                    .put("random walk", walk.essPerEvaluation())
                    .put("times d", d * walk.essPerEvaluation())
                    .put("acceptance", walk.acceptance())
                    .put("importance sampling", ImportanceWeights.limit(d));
        }
        Chart chart = Chart.of("A random walk on N(0, I)", "dimension d", "ESS per evaluation")
                .logX()
                .logY()
                .yRange(1e-4, 1)
                .size(760, 400)
                .add(table.points("random walk"))
                .add(Series.curve("theory, 0.33/d", d -> 0.33 / d))
                .add(Series.curve("importance sampling, from chapter 3", ImportanceWeights::limit)
                        .color(Series.palette(1)));
        return new Findings(chart, CAPTION, table);
    }

    static Efficiency walk(int d, long seed) {
        RandomWalk walk = RandomWalk.gaussian(2.38 / Math.sqrt(d));
        return Efficiency.of(walk, d, Math.max(20_000, 500 * d), Math.max(1, d / 8), seed);
    }
}
