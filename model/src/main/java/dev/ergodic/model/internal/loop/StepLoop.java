package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Operation;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A {@link Tape} that is run once for each step of a recurrence, and fills an array with a row of states for each time.
 * A loop that has been busy is turned into bytecode, which keeps the states in the processor and gives the same bits.
 */
final class StepLoop {
    /** So many steps on the tape take about as long as it takes to generate a class and have it compiled. */
    private static final int BUSY = 400_000;

    final Tape tape;
    final double[] constants;
    /** What the first registers hold: the states, which start from their sources, and then what drives them. */
    final Source[] sources;
    /** The registers of the next states. */
    final int[] results;

    final int steps;
    /** Where the first row of the output is, and how far the next is from it. */
    final int firstRow;

    final int rowStride;
    private TapeCode.@Nullable Body generated;

    /** The element {@code offset + step·stride} of an input. */
    record Source(int input, int offset, int stride) {}

    /** Takes the steps from a writer whose first registers were loaded in the order of the sources. */
    StepLoop(Tape.Writer writer, List<Source> sources, int[] results, int steps, boolean backward) {
        tape = writer.cut();
        constants = writer.registers();
        this.sources = sources.toArray(new Source[0]);
        this.results = results;
        this.steps = steps;
        firstRow = backward ? steps * results.length : 0;
        rowStride = backward ? -results.length : results.length;
    }

    Instruction bind(Operation operation, double[][] in, double[] out) {
        return new Instruction(operation, in, out) {
            private final double[] registers = constants.clone();
            private long done;
            private TapeCode.@Nullable Body body;

            @Override
            public void run() {
                if (body != null) {
                    body.run(in, out, tape.functions);
                    return;
                }
                interpret(in, out, registers);
                done += steps;
                body = done > BUSY && done > steps && LoopCode.fitsOneMethod(StepLoop.this) ? generated() : null;
            }
        };
    }

    private synchronized TapeCode.Body generated() {
        if (generated == null) {
            generated = TapeCode.generate(code -> new LoopCode(code, this).write());
        }
        return generated;
    }

    private void interpret(double[][] in, double[] out, double[] registers) {
        int width = results.length;
        for (int i = 0; i < sources.length; i++) {
            registers[i] = in[sources[i].input][sources[i].offset];
        }
        System.arraycopy(registers, 0, out, firstRow, width);
        for (int step = 0, row = firstRow; step < steps; step++, row += rowStride) {
            for (int i = 0; i < width; i++) {
                registers[i] = out[row + i];
            }
            for (int i = width; i < sources.length; i++) {
                Source source = sources[i];
                if (source.stride != 0) {
                    registers[i] = in[source.input][source.offset + step * source.stride];
                }
            }
            tape.run(registers);
            for (int i = 0; i < width; i++) {
                out[row + rowStride + i] = registers[results[i]];
            }
        }
    }
}
