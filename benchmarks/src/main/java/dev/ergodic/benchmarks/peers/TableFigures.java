package dev.ergodic.benchmarks.peers;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import java.util.stream.DoubleStream;

/** Averages and prints the figures of the tables. NaN stands for a figure that was not measured. */
public final class TableFigures {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    private TableFigures() {}

    /** Three significant digits, with thousands separated. */
    public static String text(double value) {
        if (!Double.isFinite(value)) {
            return "-";
        }
        BigDecimal rounded = new BigDecimal(value, THREE_DIGITS);
        int decimals = value == 0 ? 0 : Math.max(0, rounded.scale() + 3 - rounded.precision());
        return String.format(Locale.ROOT, "%,." + decimals + "f", rounded);
    }

    /** The geometric mean. */
    public static double geometricMean(DoubleStream values) {
        return Math.exp(values.map(Math::log).average().orElse(Double.NaN));
    }

    static double median(DoubleStream values) {
        double[] sorted = values.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
    }
}
