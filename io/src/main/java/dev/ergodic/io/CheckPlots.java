package dev.ergodic.io;

import dev.ergodic.core.Predictions;
import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.RankCalibration;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Series;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** Pictures that hold a model against its data. Simulations are blue, and the real data, if there are any, are not. */
public final class CheckPlots {
    private static final int REPLICAS = 200;
    private static final int INTERVAL_DRAWS = 1000;
    private static final int MOST_BINS = 40;
    private static final int RANK_BINS = 10;
    private static final int BLUE = Series.palette(0);
    private static final int PALE_BLUE = 0xa9c8e8;
    private static final int GREY = 0x999999;

    private CheckPlots() {}

    /** A histogram of the data, with the median and central 90% of each bar's height over replicas of them. */
    public static Chart distribution(Predictions predictions, String name) {
        Predictions some = predictions.thinnedTo(REPLICAS);
        Optional<double[]> observed = some.observed(name);
        double[] edges = edges(some, name);
        double[][] counts = IntStream.range(0, some.drawCount())
                .mapToObj(draw -> count(some.draw(name, draw), edges))
                .toArray(double[][]::new);
        int bins = edges.length - 1;
        double[][] sorted = IntStream.range(0, bins)
                .mapToObj(bin ->
                        Arrays.stream(counts).mapToDouble(c -> c[bin]).sorted().toArray())
                .toArray(double[][]::new);
        double[] x = tabulate(bins, bin -> (edges[bin] + edges[bin + 1]) / 2);
        Chart chart = Chart.of(observed.isPresent() ? "Data and replicas" : "Replicas", name, "count");
        if (observed.isPresent()) {
            chart = chart.add(
                    Series.bars("data", edges, count(observed.get(), edges)).color(GREY));
        }
        double[] low = tabulate(bins, bin -> quantile(sorted[bin], 0.05));
        double[] high = tabulate(bins, bin -> quantile(sorted[bin], 0.95));
        return chart.add(Series.segments("90% of replicas", x, low, x, high)
                        .color(BLUE)
                        .size(2))
                .add(Series.points("median", x, tabulate(bins, bin -> quantile(sorted[bin], 0.5)))
                        .color(BLUE)
                        .size(6));
    }

    /** The central 50% and 90% of each element's draws, in order, with the data. */
    public static Chart intervals(Predictions predictions, String name) {
        return intervals(predictions, name, "index", tabulate(predictions.draw(name, 0).length, i -> i));
    }

    /** The central 50% and 90% of each element's draws against a predictor, with the data. */
    public static Chart intervals(Predictions predictions, String name, String xLabel, double[] x) {
        double[][] q = predictions.thinnedTo(INTERVAL_DRAWS).quantiles(name, 0.05, 0.25, 0.75, 0.95);
        Require.that(x.length == q[0].length, "\"%s\" has %d elements, but x has %d", name, q[0].length, x.length);
        Chart chart = Chart.of("Predictive intervals", xLabel, name)
                .add(Series.segments("90%", x, q[0], x, q[3]).color(PALE_BLUE).size(3))
                .add(Series.segments("50%", x, q[1], x, q[2]).color(BLUE).size(3));
        return predictions
                .observed(name)
                .map(data -> chart.add(
                        Series.points("data", x, data).color(Series.BLACK).size(4)))
                .orElse(chart);
    }

    /** A statistic over the replicas, with that of the data. Far out in a tail, the model misses that feature. */
    public static Chart statistic(
            Predictions predictions, String name, String label, ToDoubleFunction<double[]> statistic) {
        Chart chart = Chart.of("Replicas of " + name, label, "density")
                .add(Series.histogram("replicas", predictions.statistic(name, statistic)));
        return predictions
                .observed(name)
                .map(data -> chart.add(Series.vertical("data", statistic.applyAsDouble(data))))
                .orElse(chart);
    }

    /** Each observation's Pareto k. Those above the line, in red, sway the fit too much for {@link Loo} to be trusted. */
    public static Chart paretoK(Loo loo) {
        double[] k = loo.paretoK();
        int[] bad = loo.unreliableObservations();
        double top = Arrays.stream(k).filter(Double::isFinite).reduce(1, Math::max);
        Chart chart = Chart.of("Influence on the fit", "observation", "Pareto k")
                .add(Series.points("", tabulate(k.length, i -> i), k).color(BLUE))
                .add(Series.horizontal("limit", loo.paretoKThreshold()));
        return bad.length == 0
                ? chart
                : chart.add(Series.points(
                                "unreliable",
                                tabulate(bad.length, i -> bad[i]),
                                tabulate(bad.length, i -> Math.min(top, k[bad[i]])))
                        .color(Series.RED)
                        .size(7));
    }

    /** The ranks of a calibration. They should be flat: a U means posteriors too narrow, a hump too wide, a slope bias. */
    public static Chart ranks(RankCalibration calibration, String name) {
        double[] ranks = Arrays.stream(calibration.ranks()).asDoubleStream().toArray();
        double[] edges = tabulate(RANK_BINS + 1, i -> i * (RankCalibration.DRAWS + 1.0) / RANK_BINS);
        String title = String.format(Locale.ROOT, "Calibration (p = %.2g)", calibration.pValue());
        return Chart.of(title, "rank of the true " + name, "simulations")
                .add(Series.bars("", edges, count(ranks, edges)))
                .add(Series.horizontal("expected", (double) ranks.length / RANK_BINS));
    }

    /** Covers the data and the bulk of a usual replica, so that rare huge draws do not squeeze the picture. */
    private static double[] edges(Predictions predictions, String name) {
        double[] data = predictions.observed(name).orElse(new double[0]);
        double[] lows = predictions.statistic(name, y -> Arrays.stream(y).min().orElse(0));
        double[] highs = predictions.statistic(name, y -> Arrays.stream(y).max().orElse(0));
        Arrays.sort(lows);
        Arrays.sort(highs);
        double from = Arrays.stream(data).reduce(quantile(lows, 0.25), Math::min);
        double to = Arrays.stream(data).reduce(quantile(highs, 0.75), Math::max);
        Require.that(Double.isFinite(to - from), "the replicas of \"%s\" are not finite", name);
        double[] replica = predictions.draw(name, 0);
        if (Arrays.stream(replica).allMatch(y -> y == Math.rint(y))) {
            double width = Math.ceil((to - from + 1) / MOST_BINS);
            return tabulate((int) Math.ceil((to - from + 1) / width) + 1, i -> from - 0.5 + i * width);
        }
        int bins = (int) Math.clamp(1.5 * Math.sqrt(replica.length), 10, MOST_BINS);
        double span = to > from ? to - from : Math.max(1, Math.abs(from));
        return tabulate(bins + 1, i -> from + span * (1 + 1e-9) * i / bins);
    }

    private static double[] count(double[] values, double[] edges) {
        double[] counts = new double[edges.length - 1];
        for (double value : values) {
            double place = (value - edges[0]) * counts.length / (edges[counts.length] - edges[0]);
            if (place >= 0 && place < counts.length) {
                counts[(int) place]++;
            }
        }
        return counts;
    }

    private static double quantile(double[] sorted, double probability) {
        return sorted[(int) (probability * sorted.length)];
    }

    private static double[] tabulate(int count, IntToDoubleFunction function) {
        return IntStream.range(0, count).mapToDouble(function).toArray();
    }
}
