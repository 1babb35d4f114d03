package dev.ergodic.model.internal.exec;

import dev.ergodic.core.internal.Divisible;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Loops;

/** A {@link Program} with its arrays, for one thread at a time. Nothing here allocates. */
public final class Frame {
    private final Instruction[] steps;
    private final double[][] inputs;
    private final double[][] outputs;

    Frame(Instruction[] steps, double[][] inputs, double[][] outputs) {
        this.steps = steps;
        this.inputs = inputs;
        this.outputs = outputs;
    }

    /** Returns the array from which an input is read. */
    public double[] input(int index) {
        return inputs[index];
    }

    /** Returns the array that holds a result after {@link #run()}. It must not be changed. */
    public double[] output(int index) {
        return outputs[index];
    }

    /** Fills {@code count} inputs, from {@code first} on, with consecutive parts of {@code source}. */
    public void load(int first, int count, double[] source) {
        int offset = 0;
        for (int i = first; i < first + count; i++) {
            double[] input = inputs[i];
            Loops.copy(source, offset, input, 0, input.length);
            offset += input.length;
        }
    }

    /** Lets long sums run on these threads. */
    public void useThreads(Divisible.Threads threads) {
        for (Instruction step : steps) {
            if (step instanceof BlockLoop.Step loop) {
                loop.useThreads(threads);
            }
        }
    }

    /** Computes every result. */
    public void run() {
        for (Instruction step : steps) {
            step.run();
        }
    }

    /** Writes the results from {@code first} on, end to end, into {@code target}. */
    public void store(int first, double[] target) {
        int offset = 0;
        for (int i = first; i < outputs.length; i++) {
            double[] output = outputs[i];
            Loops.copy(output, 0, target, offset, output.length);
            offset += output.length;
        }
    }
}
