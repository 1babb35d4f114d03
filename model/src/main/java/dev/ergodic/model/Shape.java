package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import org.jspecify.annotations.Nullable;

/**
 * The shape of a scalar (rank 0), a vector (rank 1, with one column) or a matrix (rank 2). Values are stored flat, row
 * after row.
 */
public record Shape(int rank, int rows, int columns) {
    /** The shape of a single number. */
    public static final Shape SCALAR = new Shape(0, 1, 1);

    /** Returns the shape of a vector. */
    public static Shape vector(int length) {
        return new Shape(1, length, 1);
    }

    /** Returns the shape of a matrix. */
    public static Shape matrix(int rows, int columns) {
        Require.that((long) rows * columns < Integer.MAX_VALUE - 8, "a %d x %d matrix is too large", rows, columns);
        return new Shape(2, rows, columns);
    }

    /** Returns the number of elements. */
    public int size() {
        return rows * columns;
    }

    /** Returns whether this is the shape of a scalar, which a vector of length 1 is not. */
    public boolean isScalar() {
        return rank == 0;
    }

    /** Returns the name of an element of a value called {@code name}: {@code a}, {@code a[2]} or {@code a[0,1]}. */
    public String elementName(String name, int index) {
        if (rank == 0) {
            return name;
        }
        StringBuilder text = new StringBuilder(name).append('[').append(index / columns);
        if (rank == 2) {
            text.append(',').append(index % columns);
        }
        return text.append(']').toString();
    }

    // Written out because the generated methods take tens of milliseconds to start.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape that && rank == that.rank && rows == that.rows && columns == that.columns;
    }

    @Override
    public int hashCode() {
        return (rank * 31 + rows) * 31 + columns;
    }

    @Override
    public String toString() {
        return rank == 0
                ? "a scalar"
                : rank == 1 ? "a vector of length " + rows : "a " + rows + " x " + columns + " matrix";
    }
}
