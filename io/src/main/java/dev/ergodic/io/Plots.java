package dev.ergodic.io;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Result;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Summary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.Autocorrelation;
import dev.ergodic.diagnostics.Bfmi;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The standard pictures of a result. Each can be saved as SVG or PNG, and a {@link Chart} takes further series, such
 * as a true density. Chains are numbered from 0, and each has the same colour in every plot.
 */
public final class Plots {
    private static final int MOST_CHAINS_IN_LEGEND = 8;
    private static final int RANK_BINS = 20;
    private static final int LAGS = 50;
    private static final int MOST_INTERVALS = 300;

    private Plots() {}

    /** Each chain's draws in order, with divergences marked. Chains that mix look like one band of noise. */
    public static Chart trace(Chains chains, String name) {
        double[][] values = chains.values(name);
        double[] steps = counting(chains.drawCount());
        Chart chart =
                byChain(Chart.of("Trace", "draw", name), chains, (label, c) -> Series.line(label, steps, values[c]));
        int[] divergent = PooledDraws.divergent(chains);
        if (divergent.length == 0) {
            return chart;
        }
        double[] x = Arrays.stream(divergent).mapToDouble(i -> i % steps.length).toArray();
        double[] y = Arrays.stream(divergent)
                .mapToDouble(i -> values[i / steps.length][i % steps.length])
                .toArray();
        return chart.add(Series.points("divergent", x, y).color(Series.RED).size(4.5));
    }

    /** Each chain's histogram of ranks among all draws (Vehtari et al. 2021). Chains that agree are all flat. */
    public static Chart rank(Chains chains, String name) {
        double[][] values = chains.values(name);
        double[] sorted = Arrays.stream(chains.pooled(name)).sorted().toArray();
        double[] edges = IntStream.rangeClosed(0, RANK_BINS)
                .mapToDouble(i -> (double) i / RANK_BINS)
                .toArray();
        return byChain(
                        Chart.of("Ranks", "rank of " + name + " among all draws", "density"),
                        chains,
                        (label, c) -> Series.bars(label, edges, rankDensity(values[c], sorted))
                                .outlined())
                .add(Series.horizontal("", 1))
                .xRange(0, 1);
    }

    /** Each chain's autocorrelation up to a lag of 50. It falls to zero quickly in a chain that mixes well. */
    public static Chart autocorrelation(Chains chains, String name) {
        return autocorrelation(chains, name, LAGS);
    }

    /** Each chain's autocorrelation up to a lag. */
    public static Chart autocorrelation(Chains chains, String name, int maxLag) {
        double[][] values = chains.values(name);
        int lags = Math.min(Require.atLeast("maxLag", maxLag, 1), chains.drawCount() - 1);
        Chart chart = Chart.of("Autocorrelation of " + name, "lag", "autocorrelation");
        if (lags < 1) {
            return chart;
        }
        return byChain(
                        chart,
                        chains,
                        (label, c) -> Series.line(label, counting(lags + 1), Autocorrelation.of(values[c], lags)))
                .add(Series.horizontal("", 0));
    }

    /** The distribution of a variable, scaled as a density, with any weights applied. */
    public static Chart histogram(Result result, String name) {
        return Chart.of("Distribution", name, "density").add(PooledDraws.histogram(result, name));
    }

    /**
     * Each of 2 to 8 variables against each other one, with all divergences marked. The name of an array stands for
     * its elements. Where divergences cluster, the sampler cannot follow the target's shape.
     */
    public static Picture pairs(Result result, String... names) {
        return PairsPlot.of(result, select(result, names));
    }

    /** The median and the central 50% and 90% of the named variables and arrays, or of all if none is named. */
    public static Chart intervals(Result result, String... names) {
        List<String> shown = select(result, names).reversed();
        Require.that(
                shown.size() <= MOST_INTERVALS,
                "an interval plot shows up to %d variables, not %d: name those to show",
                MOST_INTERVALS,
                shown.size());
        Summary summary = result.summary();
        List<double[]> quantiles = shown.stream()
                .map(name -> summary.get(name).quantiles(0.05, 0.25, 0.5, 0.75, 0.95))
                .toList();
        IntFunction<double[]> at =
                q -> quantiles.stream().mapToDouble(each -> each[q]).toArray();
        double[] rows = counting(shown.size());
        return Chart.of("Intervals", "value", "variable")
                .yNames(shown)
                .size(640, Math.max(180, 100 + 22 * shown.size()))
                .add(Series.segments("90%", at.apply(0), rows, at.apply(4), rows)
                        .color(Series.palette(0)))
                .add(Series.segments("50%", at.apply(1), rows, at.apply(3), rows)
                        .color(Series.palette(0))
                        .size(5))
                .add(Series.points("median", at.apply(2), rows)
                        .color(Series.BLACK)
                        .size(8));
    }

    /**
     * The spread of the energy against that of its change from one draw to the next (Betancourt 2016). If the changes
     * are much narrower, the chains explore the tails slowly.
     *
     * @throws IllegalArgumentException if the sampler is not Hamiltonian
     */
    public static Chart energy(Chains chains) {
        double[][] energies = chains.statistic(Statistic.ENERGY)
                .orElseThrow(() -> new IllegalArgumentException(
                        "these chains have no energies: only Hamiltonian samplers report them"));
        double mean = Arrays.stream(energies)
                .flatMapToDouble(Arrays::stream)
                .filter(Double::isFinite)
                .average()
                .orElse(0);
        double[] levels = Arrays.stream(energies)
                .flatMapToDouble(Arrays::stream)
                .map(energy -> energy - mean)
                .toArray();
        double[] changes = Arrays.stream(energies)
                .flatMapToDouble(chain -> IntStream.range(1, chain.length).mapToDouble(i -> chain[i] - chain[i - 1]))
                .toArray();
        double lowest = Arrays.stream(energies).mapToDouble(Bfmi::of).min().orElseThrow();
        return Chart.of(String.format(Locale.ROOT, "Energy (lowest E-BFMI %.2f)", lowest), "energy", "density")
                .add(Series.histogram("energy less its mean", levels))
                .add(Series.histogram("change between draws", changes)
                        .outlined()
                        .size(2));
    }

    /** Normalised importance weights from the largest down, on log axes. A steep start means that few draws count. */
    public static Chart weights(WeightedDraws draws) {
        double[] ascending = Arrays.stream(draws.weights()).sorted().toArray();
        int n = ascending.length;
        double[] places = IntStream.rangeClosed(1, n).asDoubleStream().toArray();
        double[] descending =
                IntStream.rangeClosed(1, n).mapToDouble(i -> ascending[n - i]).toArray();
        // Weights can span hundreds of decades, and only the top few matter.
        double floor = 1e-6 / n;
        return Chart.of(
                        String.format(Locale.ROOT, "Weights (Kish ESS %.0f of %d)", draws.kishEss(), n),
                        "draws, by falling weight",
                        "normalised weight")
                .logX()
                .logY()
                .yRange(ascending[0] < floor ? floor : Double.NaN, Double.NaN)
                .add(Series.line("weights", places, descending).size(2))
                .add(Series.horizontal("equal weights", 1.0 / n));
    }

    private static Chart byChain(Chart frame, Chains chains, BiFunction<String, Integer, Series> ofChain) {
        Chart chart = frame;
        for (int c = 0; c < chains.chainCount(); c++) {
            String label = chains.chainCount() <= MOST_CHAINS_IN_LEGEND ? "chain " + c : "";
            chart = chart.add(ofChain.apply(label, c).color(Series.palette(c)));
        }
        return chart;
    }

    /** Equal values share their range of ranks evenly, so that a discrete variable is flat too. */
    static double[] rankDensity(double[] chain, double[] sorted) {
        double[] density = new double[RANK_BINS];
        double perRank = (double) RANK_BINS / sorted.length;
        for (double value : chain) {
            double from = perRank * countBelow(sorted, value, false);
            double to = perRank * countBelow(sorted, value, true);
            for (int bin = (int) from; bin < Math.min(to, RANK_BINS); bin++) {
                density[bin] += (Math.min(to, bin + 1) - Math.max(from, bin)) / (to - from) * RANK_BINS / chain.length;
            }
        }
        return density;
    }

    private static int countBelow(double[] sorted, double value, boolean orEqual) {
        int low = 0;
        int high = sorted.length;
        while (low < high) {
            int middle = (low + high) >>> 1;
            if (Double.compare(sorted[middle], value) < (orEqual ? 1 : 0)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private static double[] counting(int count) {
        return IntStream.range(0, count).asDoubleStream().toArray();
    }

    /** The named variables and the elements of the named arrays, in the order asked for. */
    private static List<String> select(Result result, String... names) {
        if (names.length == 0) {
            return result.names();
        }
        return Arrays.stream(names)
                .flatMap(name -> {
                    List<String> found = result.names().stream()
                            .filter(each -> each.equals(name) || each.startsWith(name + "["))
                            .toList();
                    // The summary's error names the nearest variables.
                    return found.isEmpty()
                            ? Stream.of(result.summary().get(name).name())
                            : found.stream();
                })
                .distinct()
                .toList();
    }
}
