package dev.ergodic.diagnostics;

/** Means and variances, in two passes so that a large offset costs no accuracy. */
final class Moments {
    private Moments() {}

    static double mean(double[] values, int from, int count) {
        double even = 0;
        double odd = 0;
        int i = from;
        for (; i < from + count - 1; i += 2) {
            even += values[i];
            odd += values[i + 1];
        }
        return (even + odd + (i < from + count ? values[i] : 0)) / count;
    }

    /** Returns the variance about {@code mean}, with divisor {@code count} − 1. */
    static double variance(double[] values, int from, int count, double mean) {
        double sum = 0;
        for (int i = from; i < from + count; i++) {
            sum += (values[i] - mean) * (values[i] - mean);
        }
        return count < 2 ? Double.NaN : sum / (count - 1);
    }

    static double variance(double[] values) {
        return variance(values, 0, values.length, mean(values, 0, values.length));
    }

    /** Returns a power of two that brings the largest value near 1, so that powers neither overflow nor vanish. */
    static double unit(double[] values) {
        double largest = 0;
        for (double value : values) {
            if (Math.abs(value) > largest) {
                largest = Math.abs(value);
            }
        }
        return Math.scalb(1.0, Math.clamp(Math.getExponent(largest), -1022, 1022));
    }

    /** Overwrites {@code centred} with the deviations from the mean in multiples of {@code unit}; returns the mean. */
    static double centre(double[] values, double unit, double[] centred) {
        double factor = 1 / unit;
        // Starting from one of the values makes the deviations of a constant exactly zero.
        double origin = values.length > 0 && Double.isFinite(values[0]) ? values[0] * factor : 0;
        for (int i = 0; i < values.length; i++) {
            centred[i] = values[i] * factor - origin;
        }
        double shift = mean(centred, 0, values.length);
        for (int i = 0; i < values.length; i++) {
            centred[i] -= shift;
        }
        return (origin + shift) * unit;
    }
}
