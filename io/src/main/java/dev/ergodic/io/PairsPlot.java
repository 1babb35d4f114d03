package dev.ergodic.io;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Result;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.io.chart.Series;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** A scatter for each pair of variables. */
final class PairsPlot {
    private static final int MOST_VARIABLES = 8;
    private static final int MOST_POINTS = 4000;

    private PairsPlot() {}

    static Picture of(Result result, List<String> names) {
        Require.that(
                names.size() >= 2 && names.size() <= MOST_VARIABLES,
                "a pairs plot shows 2 to %d variables, not %d: name those to show",
                MOST_VARIABLES,
                names.size());
        Result equallyWeighted = result instanceof WeightedDraws weighted
                ? weighted.resample(Math.min(MOST_POINTS, weighted.drawCount()))
                : result;
        PooledDraws draws = PooledDraws.require(equallyWeighted, "a pairs plot");
        List<double[]> values = names.stream().map(draws.values()).toList();
        int shown = Math.min(MOST_POINTS, draws.count());
        int[] typical = IntStream.range(0, shown)
                .map(i -> (int) ((long) i * draws.count() / shown))
                .toArray();
        int[] divergent = result instanceof Chains chains ? PooledDraws.divergent(chains) : new int[0];
        List<Chart> panels = new ArrayList<>();
        for (int a = 0; a < names.size(); a++) {
            for (int b = a + 1; b < names.size(); b++) {
                Chart panel = Chart.of("", names.get(a), names.get(b))
                        .add(scatter("draws", values.get(a), values.get(b), typical)
                                .size(3.5));
                if (divergent.length > 0) {
                    panel = panel.add(scatter("divergent", values.get(a), values.get(b), divergent)
                            .color(Series.RED)
                            .size(5));
                }
                panels.add(names.size() == 2 ? panel : panel.size(360, 300));
            }
        }
        return Picture.grid(3, panels);
    }

    private static Series scatter(String label, double[] x, double[] y, int[] chosen) {
        return Series.points(
                label,
                Arrays.stream(chosen).mapToDouble(i -> x[i]).toArray(),
                Arrays.stream(chosen).mapToDouble(i -> y[i]).toArray());
    }
}
