package dev.ergodic.io.chart;

import java.util.List;

/** What the user asked of one axis. A NaN end follows the data; {@code names} label the positions 0, 1, 2, ... */
record Axis(String label, boolean log, double from, double to, List<String> names) {
    static final Axis DEFAULT = new Axis("", false, Double.NaN, Double.NaN, List.of());

    Axis {
        if (from >= to || Double.isInfinite(from) || Double.isInfinite(to) || (log && (from <= 0 || to <= 0))) {
            throw new IllegalArgumentException(
                    "An axis cannot run from " + from + " to " + to + (log ? " on a log scale" : ""));
        }
    }

    Axis labelled(String text) {
        return new Axis(text, log, from, to, names);
    }

    Axis logarithmic() {
        return new Axis(label, true, from, to, names);
    }

    Axis between(double low, double high) {
        return new Axis(label, log, low, high, names);
    }

    Axis named(List<String> texts) {
        return new Axis(label, false, -0.6, texts.size() - 0.4, List.copyOf(texts));
    }

    boolean shows(double value) {
        return Double.isFinite(value) && (!log || value > 0);
    }
}
