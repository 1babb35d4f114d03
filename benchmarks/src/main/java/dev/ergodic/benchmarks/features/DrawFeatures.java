package dev.ergodic.benchmarks.features;

import dev.ergodic.benchmarks.jmh.Method;
import dev.ergodic.benchmarks.jmh.Subject;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.RunningSummary;
import dev.ergodic.core.Summary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.io.HtmlReport;
import dev.ergodic.io.Plots;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Summaries, plots and reports of draws, whatever made them. */
final class DrawFeatures {
    private DrawFeatures() {}

    static List<Feature> all() {
        return List.of(
                new Feature("summary/variables", 100, "variables", d -> summarising(chains(d, 1000))),
                new Feature("summary/draws", 10_000, "draws", Growth.SORTING, n -> summarising(chains(10, n))),
                new Feature(
                        "summary/running",
                        10_000,
                        "draws",
                        n -> () -> nuts(10).draws(n)
                                .sink(new RunningSummary())
                                .discardDraws()
                                .run()),
                new Feature("keep/names", 1000, "variables", d -> {
                    String[] names =
                            IntStream.range(0, d).mapToObj(i -> "x[" + i + "]").toArray(String[]::new);
                    // One gradient for each step, in any dimension, so that the names show.
                    return () -> Method.MALA
                            .plan(new Subject(d, false))
                            .warmup(10)
                            .draws(10)
                            .keep(names)
                            .run();
                }),
                new Feature("until-ess/lambda", 10_000, "ESS", ess -> nuts(10).untilEss(ess)::run),
                weighted("weighted/smooth", draws -> draws.smoothed().summary()),
                weighted(
                        "weighted/resample",
                        draws -> draws.resample(draws.drawCount()).values("x[0]")),
                weighted("weighted/expectation", draws -> draws.expectation(x -> x[0] * x[1])),
                weighted("plot/weights", draws -> Plots.weights(draws).svg()),
                weighted("report/weighted", draws -> HtmlReport.of(draws, "fit")),
                byDraws("plot/trace", fit -> Plots.trace(fit, "x[0]").svg()),
                byDraws("plot/png", fit -> Plots.trace(fit, "x[0]").png()),
                byDraws("plot/rank", fit -> Plots.rank(fit, "x[0]").svg()),
                byDraws(
                        "plot/autocorrelation",
                        fit -> Plots.autocorrelation(fit, "x[0]").svg()),
                byDraws("plot/energy", fit -> Plots.energy(fit).svg()),
                byDraws("plot/histogram", fit -> Plots.histogram(fit, "x[0]").svg()),
                byDraws("plot/intervals", fit -> Plots.intervals(fit, "x").svg()),
                byDraws("plot/pairs", fit -> Plots.pairs(fit, "x").svg()),
                new Feature("plot/chart", 10_000, "points", n -> {
                    double[] x = DiagnosticFeatures.normals(1, n)[0];
                    double[] steps = IntStream.range(0, n).asDoubleStream().toArray();
                    Chart blank = Chart.of("title", "x", "y");
                    return () -> Picture.grid(
                                    2,
                                    blank.add(Series.line("line", steps, x)),
                                    blank.add(Series.points("points", steps, x)),
                                    blank.add(Series.segments("segments", steps, x, x, steps)),
                                    blank.add(Series.histogram("histogram", x)).add(Series.curve("curve", Math::exp)))
                            .svg();
                }),
                byDraws("report/draws", fit -> HtmlReport.of(fit, "fit")),
                new Feature("report/variables", 100, "variables", d -> {
                    Chains fit = chains(d, 1000);
                    return () -> HtmlReport.of(fit, "fit");
                }));
    }

    static Plan<?> nuts(int dimension) {
        return Method.NUTS.plan(new Subject(dimension, false));
    }

    static Chains chains(int dimension, int draws) {
        return (Chains) nuts(dimension).draws(draws).run();
    }

    /** A result keeps its summary, so this makes a new one each time. */
    private static Feature.Task summarising(Chains fit) {
        double[][][] values = fit.names().stream().map(fit::values).toArray(double[][][]::new);
        return () -> Summary.ofChains(fit.names(), values).toFullString();
    }

    private static Feature byDraws(String name, Function<Chains, Object> work) {
        return new Feature(name, 1000, "draws", Growth.SORTING, n -> {
            Chains fit = chains(5, n);
            return () -> work.apply(fit);
        });
    }

    private static Feature weighted(String name, Function<WeightedDraws, Object> work) {
        return new Feature(name, 10_000, "draws", Growth.SORTING, n -> {
            WeightedDraws draws = (WeightedDraws)
                    Method.IMPORTANCE.plan(new Subject(5, false)).draws(n).run();
            return () -> work.apply(draws);
        });
    }
}
