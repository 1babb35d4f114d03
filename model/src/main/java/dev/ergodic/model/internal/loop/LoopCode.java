package dev.ergodic.model.internal.loop;

import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.TypeKind;

/** Writes a {@link StepLoop} of at least one step. Its arrays are the loop's inputs, and its values the output. */
final class LoopCode extends TapeCode {
    private final StepLoop loop;

    // These hold the numbers of local variables.
    private final int step;
    private final int[] sourceArrays;

    LoopCode(CodeBuilder code, StepLoop loop) {
        super(code);
        this.loop = loop;
        step = code.allocateLocal(TypeKind.INT);
        sourceArrays = new int[loop.sources.length];
    }

    /** Counts the most bytes that each part takes. */
    static boolean fitsOneMethod(StepLoop loop) {
        return 24 * loop.tape.length() + 30 * loop.sources.length + 36 * loop.results.length < MOST_BYTES;
    }

    void write() {
        code.loadConstant(0).istore(step);
        for (int r = 0; r < loop.sources.length; r++) {
            sourceArrays[r] = code.allocateLocal(TypeKind.REFERENCE);
            code.aload(ARRAYS).loadConstant(loop.sources[r].input()).aaload().astore(sourceArrays[r]);
            if (loop.sources[r].stride() == 0) {
                read(r);
            }
        }
        writeRow(loop.firstRow, 0);
        Label top = code.newBoundLabel();
        for (int r = 0; r < loop.sources.length; r++) {
            if (loop.sources[r].stride() != 0) {
                read(r);
            }
        }
        for (int at = 0; at < loop.tape.code.length; at += Tape.STEP) {
            compute(loop.tape.code, at);
            assign(loop.tape.code[at + 1]);
        }
        // All next states are on the stack before any is assigned, since one may be another's old value.
        for (int result : loop.results) {
            push(result);
        }
        for (int i = loop.results.length - 1; i >= 0; i--) {
            assign(i);
        }
        writeRow(loop.firstRow + loop.rowStride, loop.rowStride);
        code.iinc(step, 1);
        code.iload(step).loadConstant(loop.steps).if_icmplt(top);
        code.return_();
    }

    private void read(int register) {
        code.aload(sourceArrays[register]);
        index(loop.sources[register].offset(), loop.sources[register].stride());
        code.daload();
        assign(register);
    }

    private void writeRow(int offset, int stride) {
        for (int i = 0; i < loop.results.length; i++) {
            code.aload(VALUES);
            index(offset + i, stride);
            push(i);
            code.dastore();
        }
    }

    private void index(int offset, int stride) {
        code.loadConstant(offset);
        if (stride != 0) {
            code.iload(step).loadConstant(stride).imul().iadd();
        }
    }

    @Override
    void pushInitial(int register) {
        code.loadConstant(loop.constants[register]);
    }
}
