package dev.ergodic.diagnostics;

/** Checks of the arrays that callers hand in. */
final class Inputs {
    private Inputs() {}

    /** Returns the common length of the rows of a matrix that has at least one. */
    static int rowLength(double[][] rows, String row, String element) {
        if (rows.length == 0) {
            throw new IllegalArgumentException("at least one " + row + " is needed, but there is none");
        }
        for (int i = 1; i < rows.length; i++) {
            if (rows[i].length != rows[0].length) {
                throw new IllegalArgumentException("every " + row + " must have the same length, but " + row + " 0 has "
                        + rows[0].length + " " + element + " and " + row + " " + i + " has " + rows[i].length);
            }
        }
        return rows[0].length;
    }

    static double probability(double value) {
        if (!(value >= 0 && value <= 1)) {
            throw new IllegalArgumentException("a probability must lie between 0 and 1, but is " + value);
        }
        return value;
    }
}
