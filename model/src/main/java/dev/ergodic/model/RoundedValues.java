package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.constraint.RowWise;
import java.util.Arrays;

/** Puts values that a file has rounded, as CmdStan does to six digits, back on the equation that constrains them. */
final class RoundedValues {
    /** The largest change that counts as rounding, relative to the size of a row. */
    private static final double TOLERANCE = 1e-4;

    private RoundedValues() {}

    /** Returns the values with each row mended, unless it is too far off for rounding to be the cause. */
    static double[] mend(Constraint constraint, Shape shape, double[] values) {
        double[] mended = values.clone();
        int width = RowWise.width(shape);
        for (int from = 0; from < values.length; from += width) {
            double[] row = Arrays.copyOfRange(values, from, from + width);
            double sum = Arrays.stream(row).sum();
            double length = Math.sqrt(Vectors.dot(row, row));
            double scale = constraint.equals(Constraints.SIMPLEX)
                    ? sum
                    : constraint.equals(Constraints.CHOLESKY_CORRELATION) ? length : 1;
            double shift = constraint.equals(Constraints.SUM_TO_ZERO) ? sum / width : 0;
            if (Math.abs(scale - 1) <= TOLERANCE && Math.abs(shift) <= TOLERANCE * length) {
                for (int i = 0; i < width; i++) {
                    mended[from + i] = row[i] / scale - shift;
                }
            }
        }
        return mended;
    }
}
