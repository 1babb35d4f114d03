package dev.ergodic.model.internal.expr;

import java.util.Arrays;

/**
 * The fixed indices of a gather or a scatter. Where they come in long runs that repeat or count up, as those of sorted
 * or tiled data do, each run is one fill, copy or sum.
 */
public final class Indices {
    private static final int SHORTEST_MEAN_RUN = 12;

    private final int[] indices;
    /** Where each run starts, and then the length; empty if the runs are short. */
    private final int[] starts;

    Indices(int[] indices) {
        this.indices = indices;
        starts = findRuns(indices);
    }

    private static int[] findRuns(int[] indices) {
        int most = indices.length / SHORTEST_MEAN_RUN;
        int[] starts = new int[most + 1];
        int count = 0;
        int next = 0;
        while (next < indices.length && count < most) {
            starts[count++] = next++;
            int step = next < indices.length && indices[next] == indices[next - 1] ? 0 : 1;
            while (next < indices.length && indices[next] - indices[next - 1] == step) {
                next++;
            }
        }
        starts[count] = next;
        return Arrays.copyOf(starts, next < indices.length || count == 0 ? 0 : count + 1);
    }

    int[] all() {
        return indices;
    }

    private int runOf(int position) {
        int found = position == 0 ? 0 : Arrays.binarySearch(starts, position);
        return found >= 0 ? found : -found - 2;
    }

    /** Fills {@code out} with the elements of {@code source} at the indices from position {@code first} on. */
    public void gather(double[] source, int first, double[] out) {
        if (starts.length == 0) {
            for (int i = 0; i < out.length; i++) {
                out[i] = source[indices[first + i]];
            }
            return;
        }
        int from = 0;
        for (int run = runOf(first); from < out.length; run++) {
            int to = Math.min(out.length, starts[run + 1] - first);
            int index = indices[first + from];
            if (index == indices[first + to - 1]) {
                Arrays.fill(out, from, to, source[index]);
            } else {
                System.arraycopy(source, index, out, from, to - from);
            }
            from = to;
        }
    }

    /** Adds {@code values} to the elements of {@code target} at the indices from position {@code first} on. */
    public void scatter(double[] values, int first, double[] target) {
        if (starts.length == 0) {
            for (int i = 0; i < values.length; i++) {
                target[indices[first + i]] += values[i];
            }
            return;
        }
        int from = 0;
        for (int run = runOf(first); from < values.length; run++) {
            int to = Math.min(values.length, starts[run + 1] - first);
            int index = indices[first + from];
            if (index == indices[first + to - 1]) {
                target[index] += Loops.sum(values, from, to);
            } else {
                for (int i = 0; i < to - from; i++) {
                    target[index + i] += values[from + i];
                }
            }
            from = to;
        }
    }
}
