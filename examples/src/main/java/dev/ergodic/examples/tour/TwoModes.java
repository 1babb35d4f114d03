package dev.ergodic.examples.tour;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Moves two modes apart, until only tempering still finds both. */
final class TwoModes {
    private static final String PROBLEM = """
            Every chain so far moves locally, and rarely crosses a valley of low density. One that is trapped \
            looks perfectly healthy. Parallel tempering runs further chains on flattened copies of the target, \
            where crossing is easy, and swaps states between them. The target has equal modes at −m and m, each \
            with a standard deviation of 0.7, and every chain starts in the left one.""";
    private static final String CAPTION = """
            The walk's crossings die out as the modes part. Tempering, with five rungs from β = 1 to 0.05 and so \
            five times the cost, hardly notices. Longer steps would free this walk too, but only because a line \
            has just two directions to try.""";

    static final Chapter CHAPTER = new Chapter(
            "8", "Local moves miss distant modes", PROBLEM, "ParallelTempering", "multimodal", TwoModes::run);

    private static final int STEPS = 6000;

    private TwoModes() {}

    static Findings run(SplittableRandom seeds) {
        RandomWalk walk = RandomWalk.gaussian(1);
        double[] betas = IntStream.range(0, 5)
                .mapToDouble(rung -> Math.pow(0.05, rung / 4.0))
                .toArray();
        ParallelTempering<LogDensity> tempering =
                ParallelTempering.of(walk).ladder(betas).stepsPerScan(1).scansPerDraw(1);

        Table table = new Table("modes", "After 6000 steps");
        List<Chart> charts = new ArrayList<>();
        for (int m = 1; m <= 4; m++) {
            KnownTarget<ThirdOrderLogDensity> target = Targets.twoModes(m, 0.7);
            double[][] walks = Sampling.of(target)
                    .using(walk)
                    .chains(20)
                    .startAt(-m)
                    .warmup(0)
                    .draws(STEPS)
                    .seed(seeds.nextLong())
                    .run()
                    .values("x[0]");
            double[] tempered = Sampling.of(Tempered.of(target))
                    .using(tempering)
                    .chains(1)
                    .startAt(-m)
                    .warmup(0)
                    .draws(STEPS)
                    .seed(seeds.nextLong())
                    .run()
                    .pooled("x[0]");

            table.row("m", m)
                    .put("walk: share of x > 0", Measures.share(walks[0], x -> x > 0))
                    .put("walk: crossings", Measures.crossings(walks[0], 0))
                    .put(
                            "walks of 20 that never cross",
                            Arrays.stream(walks)
                                    .filter(x -> Measures.crossings(x, 0) == 0)
                                    .count())
                    .put("tempering: share of x > 0", Measures.share(tempered, x -> x > 0))
                    .put("tempering: crossings", Measures.crossings(tempered, 0));
            charts.add(Chart.of("Modes at ±" + m, "step", "share of draws with x > 0")
                    .yRange(-0.05, 1)
                    .size(540, 300)
                    .add(runningShare("random walk", walks[0]))
                    .add(runningShare("parallel tempering", tempered))
                    .add(Series.horizontal("truth", 0.5)));
        }
        return new Findings(Picture.grid(2, charts), CAPTION, table);
    }

    private static Series runningShare(String label, double[] chain) {
        double[] shares = new double[chain.length];
        double count = 0;
        for (int i = 0; i < chain.length; i++) {
            count += chain[i] > 0 ? 1 : 0;
            shares[i] = count / (i + 1);
        }
        return Series.line(label, Measures.steps(chain.length), shares).size(2);
    }
}
