package dev.ergodic.model.internal.loop;

import java.lang.classfile.CodeBuilder;
import java.util.BitSet;

/** Writes part of a tape of {@link ScalarRuns}. Its arrays are those of the program, and its values the registers. */
final class RunCode extends TapeCode {
    /** A step takes at most 40 bytes. */
    private static final int MOST_STEPS = MOST_BYTES / 40;

    private RunCode(CodeBuilder code) {
        super(code);
    }

    /** Returns the parts of a tape, to be run in turn. It takes the registers that later tapes read, and adds its own. */
    static Body[] generate(Tape tape, BitSet readLater) {
        Body[] parts = new Body[Math.ceilDiv(tape.length(), MOST_STEPS)];
        for (int part = parts.length - 1; part >= 0; part--) {
            int from = part * MOST_STEPS;
            int to = Math.min(tape.length(), from + MOST_STEPS);
            parts[part] = generate(code -> new RunCode(code).write(tape.code, from, to, readLater));
            tape.markReads(from, to, readLater);
        }
        return parts;
    }

    private void write(int[] steps, int from, int to, BitSet readLater) {
        for (int at = from * Tape.STEP; at < to * Tape.STEP; at += Tape.STEP) {
            int register = steps[at + 1];
            if (steps[at] == Tape.WRITE) {
                pushPlace(steps[at + 2], steps[at + 3]);
                push(register);
                code.dastore();
                continue;
            }
            if (steps[at] == Tape.READ) {
                pushPlace(steps[at + 2], steps[at + 3]);
                code.daload();
            } else {
                compute(steps, at);
            }
            assign(register);
            if (readLater.get(register)) {
                code.aload(VALUES).loadConstant(register);
                push(register);
                code.dastore();
            }
        }
        code.return_();
    }

    private void pushPlace(int array, int index) {
        code.aload(ARRAYS).loadConstant(array).aaload().loadConstant(index);
    }

    @Override
    void pushInitial(int register) {
        code.aload(VALUES).loadConstant(register).daload();
    }
}
