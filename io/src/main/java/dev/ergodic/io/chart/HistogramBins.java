package dev.ergodic.io.chart;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.stream.IntStream;

/** Equal bins on a range. */
record HistogramBins(double from, double to, int count) {
    HistogramBins {
        if (!(from < to) || count < 1) {
            throw new IllegalArgumentException("A histogram cannot have " + count + " bins from " + from + " to " + to);
        }
    }

    /** Bins for all finite values whose weight is large enough to see. */
    static HistogramBins covering(double[] values, double[] weights) {
        double largest = Arrays.stream(weights).max().orElse(0);
        double[] seen = IntStream.range(0, values.length)
                .filter(i -> weights[i] > 1e-4 * largest && Double.isFinite(values[i]))
                .mapToDouble(i -> values[i])
                .toArray();
        if (seen.length == 0) {
            return new HistogramBins(0, 1, 1);
        }
        DoubleSummaryStatistics range = Arrays.stream(seen).summaryStatistics();
        double min = range.getMin();
        double max = range.getMax();
        int count = (int) Math.clamp(2.5 * Math.cbrt(seen.length), 5, 60);
        if (Arrays.stream(seen).allMatch(value -> value == Math.rint(value) && Math.abs(value) < 1e15)) {
            double width = Math.ceil((max - min + 1) / count);
            int whole = (int) Math.ceil((max - min + 1) / width);
            return new HistogramBins(min - 0.5, min - 0.5 + whole * width, whole);
        }
        double margin = min == max ? 0.01 * Math.abs(min) + Double.MIN_NORMAL : 0;
        return new HistogramBins(min - margin, max + margin, count);
    }

    Series density(String label, double[] values, double[] weights) {
        double width = to / count - from / count;
        double total = Arrays.stream(weights).sum();
        double[] heights = new double[count];
        for (int i = 0; i < values.length; i++) {
            if (values[i] >= from && values[i] <= to) {
                heights[Math.min(count - 1, (int) ((values[i] - from) / width))] += weights[i] / total / width;
            }
        }
        return Series.bars(
                label,
                IntStream.rangeClosed(0, count)
                        .mapToDouble(i -> from + i * width)
                        .toArray(),
                heights);
    }
}
