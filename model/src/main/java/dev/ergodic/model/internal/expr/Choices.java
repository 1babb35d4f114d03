package dev.ergodic.model.internal.expr;

import java.util.Arrays;

/** The loops of {@link Logic}. Any input may be a scalar. */
final class Choices {
    private Choices() {}

    /** Writes 1 where a is below b or, if {@code orEqual}, equal to it, and 0 elsewhere. */
    static void compare(double[] a, double[] b, boolean orEqual, double[] out) {
        // A mask of zero pins the index of a scalar.
        int maskA = a.length == 1 ? 0 : -1;
        int maskB = b.length == 1 ? 0 : -1;
        if (orEqual) {
            for (int i = 0; i < out.length; i++) {
                out[i] = a[i & maskA] <= b[i & maskB] ? 1 : 0;
            }
        } else {
            for (int i = 0; i < out.length; i++) {
                out[i] = a[i & maskA] < b[i & maskB] ? 1 : 0;
            }
        }
    }

    /** Writes {@code yes} where the condition is not zero, and {@code no} elsewhere. */
    static void select(double[] condition, double[] yes, double[] no, double[] out) {
        if (condition.length == 1) {
            spread(condition[0] != 0 ? yes : no, out);
        } else if (no.length == 1) {
            spread(yes, out);
            replace(condition, true, no[0], out);
        } else if (yes.length == 1) {
            spread(no, out);
            replace(condition, false, yes[0], out);
        } else {
            for (int i = 0; i < out.length; i++) {
                double ifYes = yes[i];
                double ifNo = no[i];
                out[i] = condition[i] != 0 ? ifYes : ifNo;
            }
        }
    }

    private static void spread(double[] values, double[] out) {
        if (values.length == 1) {
            Arrays.fill(out, values[0]);
        } else {
            System.arraycopy(values, 0, out, 0, out.length);
        }
    }

    private static void replace(double[] condition, boolean whereZero, double value, double[] out) {
        for (int i = 0; i < out.length; i++) {
            double kept = out[i];
            out[i] = (condition[i] == 0) == whereZero ? value : kept;
        }
    }
}
