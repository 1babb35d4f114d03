package dev.ergodic.core.internal;

import java.util.Locale;

/** Checks of arguments and settings, which fail with an {@link IllegalArgumentException} that names the culprit. */
public final class Require {
    private Require() {}

    /** Fails with the formatted message unless {@code condition} holds. */
    @SuppressWarnings("AnnotateFormatMethod") // The annotation would add a dependency.
    public static void that(boolean condition, String format, Object... arguments) {
        if (!condition) {
            throw new IllegalArgumentException(String.format(Locale.ROOT, format, arguments));
        }
    }

    /** Returns {@code value} if it is no less than {@code minimum}. */
    public static int atLeast(String name, int value, int minimum) {
        that(value >= minimum, "%s must be at least %d, but is %d", name, minimum, value);
        return value;
    }

    /** Returns {@code value} if it is finite and above zero. */
    public static double positive(String name, double value) {
        that(value > 0 && Double.isFinite(value), "%s must be positive and finite, but is %s", name, value);
        return value;
    }

    /** Returns {@code value} if it lies strictly between 0 and 1. */
    public static double fraction(String name, double value) {
        that(value > 0 && value < 1, "%s must lie strictly between 0 and 1, but is %s", name, value);
        return value;
    }
}
