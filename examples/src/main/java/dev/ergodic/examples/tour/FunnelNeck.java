package dev.ergodic.examples.tour;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.RiemannianHmc;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** Shows HMC missing the neck of a funnel, and Riemannian HMC entering it. */
final class FunnelNeck {
    private static final String PROBLEM = """
            Hierarchical models have funnels: one variable, y, sets the scale of another, x. A step that crosses \
            the mouth is unstable in the neck, here below y = −4 for ε = 0.1. HMC is still exact in theory, but no \
            practical run gets there. Riemannian HMC takes its mass from the local curvature, so its steps shrink \
            with the funnel. The true law of y is N(2, 3²).""";
    private static final String CAPTION = """
            HMC's histogram ends at a cliff. Its mean and standard deviation look fine: their real errors, about \
            0.1, are smaller than the noise of a run this long. Its divergences are the warning to heed.""";

    static final Chapter CHAPTER =
            new Chapter("7", "No one step fits a funnel", PROBLEM, "RiemannianHmc", "funnel", FunnelNeck::run);

    private static final NormalDistribution TRUTH = NormalDistribution.of(2, 3);

    private FunnelNeck() {}

    static Findings run(SplittableRandom seeds) {
        Map<String, MarkovSampler<? super ThirdOrderLogDensity>> samplers = new LinkedHashMap<>();
        samplers.put("HMC", Hmc.defaults().unitMetric().stepSize(0.1).steps(37));
        samplers.put(
                "Riemannian HMC",
                RiemannianHmc.defaults().unitMetric().stepSize(0.14).steps(20).softAbs(1));

        Table table = new Table("funnel", "Four chains of 3000 draws, from (0, 2)");
        table.row("method", "exact")
                .put("mean of y", 2)
                .put("sd of y", 3)
                .put("share below −4", TRUTH.cumulativeProbability(-4))
                .put("share below −6", TRUTH.cumulativeProbability(-6))
                .put("lowest y", Double.NaN)
                .put("acceptance", Double.NaN)
                .put("divergences", Double.NaN);
        List<Chart> charts = new ArrayList<>();
        samplers.forEach((name, sampler) -> {
            Chains fit = Sampling.of(Targets.funnel())
                    .using(sampler)
                    .startAt(0, 2)
                    .warmup(0)
                    .draws(3000)
                    .seed(seeds.nextLong())
                    .run();
            double[] y = fit.pooled("x[1]");
            table.row("method", name)
                    .put("mean of y", Measures.mean(y))
                    .put("sd of y", Measures.sd(y))
                    .put("share below −4", Measures.share(y, v -> v < -4))
                    .put("share below −6", Measures.share(y, v -> v < -6))
                    .put("lowest y", Arrays.stream(y).min().orElseThrow())
                    .put("acceptance", fit.acceptanceRate())
                    .put("divergences", fit.divergences());

            int color = Series.palette(charts.size() / 2);
            charts.add(Chart.of(name + ": draws", "x", "y")
                    .xRange(-10, 10)
                    .yRange(-10, 12)
                    .size(540, 340)
                    .add(Series.points("first chain", fit.values("x[0]")[0], fit.values("x[1]")[0])
                            .size(3)
                            .color(color))
                    .add(Series.horizontal("HMC is unstable below", 2 + 2 * Math.log(0.1 / 2))));
            charts.add(Chart.of(name + ": the law of y", "y", "density")
                    .logY()
                    .xRange(-10, 14)
                    .yRange(5e-5, 0.3)
                    .size(540, 340)
                    .add(Series.histogram("all chains", y, -10, 14, 32).color(color))
                    .add(Series.curve("N(2, 3²)", TRUTH::density)));
        });
        return new Findings(Picture.grid(2, charts), CAPTION, table);
    }
}
