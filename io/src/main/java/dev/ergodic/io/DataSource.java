package dev.ergodic.io;

import java.util.Arrays;
import java.util.List;

/** The named arrays of one format of data file. */
interface DataSource {
    /** A number, a column or an array of any rank, flattened with the last index running fastest. */
    interface Field {
        int[] shape();

        double[] numbers();

        String text(int index);

        /** Where a value is, in the terms of someone who has the file open. */
        String place(int index);

        default int size() {
            return Arrays.stream(shape()).reduce(1, Math::multiplyExact);
        }
    }

    List<String> names();

    /** Throws {@link FileFormatException} if there is no such field. */
    Field field(String name);
}
