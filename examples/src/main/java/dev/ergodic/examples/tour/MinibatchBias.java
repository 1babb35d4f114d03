package dev.ergodic.examples.tour;

import dev.ergodic.core.Chains;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.pdmp.SgPdmp;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;

/** Measures the bias of stochastic-gradient samplers against their step size. */
final class MinibatchBias {
    private static final String PROBLEM = """
            With much data, even one gradient is dear. Stochastic-gradient samplers estimate it from a few rows \
            and skip the Metropolis test, so the noise of the estimate widens their draws. Control variates (CV) \
            cancel most of that noise near the mode. Here batches of 10 stand in for the 1000 rows of a regression \
            whose posterior variance is exactly 1.""";
    private static final String CAPTION = """
            For small steps the bias is proportional to h. At h = 2 Langevin dynamics (SGLD) blow up, while \
            Zig-Zag and the bouncy particle, whose speed is bounded, cannot. An excess below about 0.01 is lost in \
            Monte Carlo error, and a triangle marks one that came out negative. For SGLD h is a diffusion time, \
            and for the others a travel time, so equal steps are not equal costs.""";

    static final Chapter CHAPTER =
            new Chapter("9", "Minibatches trade bias for speed", PROBLEM, "Sgld", "regression", MinibatchBias::run);

    private static final double DURATION = 20_000;

    private MinibatchBias() {}

    static Findings run(SplittableRandom seeds) {
        Table table = new Table("minibatch", "Variance of the draws, which should be 1");
        for (double h : new double[] {0.01, 0.03, 0.1, 0.3, 1, 2}) {
            Sgld sgld = Sgld.defaults().batchSize(10).stepSize(h).unitMetric();
            SgPdmp zigZag = SgPdmp.zigZag().batchSize(10).stepSize(h).unitMetric();
            SgPdmp bouncy = SgPdmp.bouncyParticle().batchSize(10).stepSize(h).unitMetric();
            table.row("step size", h)
                    .put("SGLD", variance(sgld.withoutControlVariates(), h, seeds))
                    .put("Zig-Zag", variance(zigZag.withoutControlVariates(), h, seeds))
                    .put("bouncy particle", variance(bouncy.withoutControlVariates(), h, seeds))
                    .put("SGLD, CV", variance(sgld.controlVariatesAt(0, 0), h, seeds))
                    .put("Zig-Zag, CV", variance(zigZag.controlVariatesAt(0, 0), h, seeds))
                    .put("bouncy particle, CV", variance(bouncy.controlVariatesAt(0, 0), h, seeds))
                    .put("SGLD in theory", sgldVariance(h, 100))
                    .put("SGLD, CV in theory", sgldVariance(h, 0));
        }
        Picture picture = Picture.grid(
                2, chart("Plain minibatches", table, "", 100), chart("With control variates", table, ", CV", 0));
        return new Findings(picture, CAPTION, table);
    }

    private static double variance(
            Sampler<MinibatchLogDensity, ? extends Chains> sampler, double h, SplittableRandom seeds) {
        int thin = (int) Math.ceil(0.3 / h);
        Chains fit = Sampling.of(Targets.regression())
                .using(sampler)
                .chains(2)
                .startAt(0, 0)
                .warmup(0)
                .draws((int) (DURATION / h / thin))
                .thin(thin)
                .seed(seeds.nextLong())
                .run();
        double squares = Measures.squaredLength(fit.pooled("x[0]")) + Measures.squaredLength(fit.pooled("x[1]"));
        return squares / (2 * fit.chainCount() * fit.drawCount());
    }

    /** SGLD's stationary variance on this target, given the variance of a gradient estimate at the mode. */
    private static double sgldVariance(double h, double noise) {
        return 1.1 * h < 2 ? (2 + noise * h) / (2 - 1.1 * h) : Double.POSITIVE_INFINITY;
    }

    private static Chart chart(String title, Table table, String suffix, double noise) {
        Chart chart = Chart.of(title, "step size h", "excess of the variance over 1")
                .logX()
                .logY()
                .yRange(1e-3, 1e3)
                .size(540, 380);
        for (String method : List.of("SGLD", "Zig-Zag", "bouncy particle")) {
            double[] excess = Arrays.stream(table.column(method + suffix))
                    .map(variance -> variance < 1e6 ? variance - 1 : Double.NaN)
                    .toArray();
            chart = chart.add(Series.connected(method, table.column("step size"), excess));
        }
        return chart.add(Series.curve("SGLD in theory", h -> sgldVariance(h, noise) - 1));
    }
}
