package dev.ergodic.model.internal.loop;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DADD;
import static org.objectweb.asm.Opcodes.DALOAD;
import static org.objectweb.asm.Opcodes.DASTORE;
import static org.objectweb.asm.Opcodes.DDIV;
import static org.objectweb.asm.Opcodes.DLOAD;
import static org.objectweb.asm.Opcodes.DMUL;
import static org.objectweb.asm.Opcodes.DSTORE;
import static org.objectweb.asm.Opcodes.DSUB;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.V17;

import dev.ergodic.model.internal.expr.Pointwise;
import java.lang.invoke.MethodHandles;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes a {@link StepLoop} of at least one step as a hidden class, which is unloaded with its model. */
final class LoopClass {
    // The first local variables. Each register then has three: two for its value and one for its source array.
    private static final int IN = 1;
    private static final int OUT = 2;
    private static final int FUNCTIONS = 3;
    private static final int STEP = 4;
    private static final int REGISTERS = 5;

    private final StepLoop loop;
    private final MethodVisitor code;
    private final boolean[] assigned;

    private LoopClass(StepLoop loop, MethodVisitor code) {
        this.loop = loop;
        this.code = code;
        assigned = new boolean[loop.constants.length];
    }

    static StepLoop.Body generate(StepLoop loop) {
        String pointwise = Type.getDescriptor(Pointwise.class);
        ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);
        String[] interfaces = {Type.getInternalName(StepLoop.Body.class)};
        writer.visit(V17, ACC_FINAL, Type.getInternalName(LoopClass.class), null, "java/lang/Object", interfaces);
        MethodVisitor constructor = writer.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(ALOAD, 0);
        constructor.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        constructor.visitInsn(RETURN);
        constructor.visitMaxs(0, 0);
        new LoopClass(loop, writer.visitMethod(ACC_PUBLIC, "run", "([[D[D[" + pointwise + ")V", null, null)).write();
        try {
            Class<?> hidden = MethodHandles.lookup()
                    .defineHiddenClass(writer.toByteArray(), true)
                    .lookupClass();
            return (StepLoop.Body) hidden.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the class of a loop is in this package", e);
        }
    }

    private void write() {
        code.visitLdcInsn(0);
        code.visitVarInsn(ISTORE, STEP);
        for (int r = 0; r < loop.sources.length; r++) {
            code.visitVarInsn(ALOAD, IN);
            code.visitLdcInsn(loop.sources[r].input());
            code.visitInsn(AALOAD);
            code.visitVarInsn(ASTORE, REGISTERS + 3 * r + 2);
            if (loop.sources[r].stride() == 0) {
                read(r);
            }
        }
        writeRow(loop.firstRow, 0);
        Label top = new Label();
        code.visitLabel(top);
        for (int r = 0; r < loop.sources.length; r++) {
            if (loop.sources[r].stride() != 0) {
                read(r);
            }
        }
        for (int at = 0; at < loop.tape.code.length; at += Tape.STEP) {
            compute(loop.tape.code, at);
        }
        // All next states are on the stack before any is assigned, since one may be another's old value.
        for (int result : loop.results) {
            push(result);
        }
        for (int i = loop.results.length - 1; i >= 0; i--) {
            assign(i);
        }
        writeRow(loop.firstRow + loop.rowStride, loop.rowStride);
        code.visitIincInsn(STEP, 1);
        code.visitVarInsn(ILOAD, STEP);
        code.visitLdcInsn(loop.steps);
        code.visitJumpInsn(IF_ICMPLT, top);
        code.visitInsn(RETURN);
        code.visitMaxs(0, 0);
    }

    private void compute(int[] steps, int at) {
        int kind = steps[at];
        if (kind >= Tape.FUNCTION) {
            code.visitVarInsn(ALOAD, FUNCTIONS);
            code.visitLdcInsn(kind - Tape.FUNCTION);
            code.visitInsn(AALOAD);
        }
        push(steps[at + 2]);
        push(steps[at + 3]);
        switch (kind) {
            case Tape.ADD -> code.visitInsn(DADD);
            case Tape.SUBTRACT -> code.visitInsn(DSUB);
            case Tape.MULTIPLY -> code.visitInsn(DMUL);
            case Tape.DIVIDE -> code.visitInsn(DDIV);
            case Tape.MULTIPLY_ADD -> {
                code.visitInsn(DMUL);
                push(steps[at + 4]);
                code.visitInsn(DADD);
            }
            default -> {
                push(steps[at + 4]);
                code.visitMethodInsn(INVOKEVIRTUAL, Type.getInternalName(Pointwise.class), "apply", "(DDD)D", false);
            }
        }
        assign(steps[at + 1]);
    }

    private void read(int register) {
        code.visitVarInsn(ALOAD, REGISTERS + 3 * register + 2);
        index(loop.sources[register].offset(), loop.sources[register].stride());
        code.visitInsn(DALOAD);
        assign(register);
    }

    private void writeRow(int offset, int stride) {
        for (int i = 0; i < loop.results.length; i++) {
            code.visitVarInsn(ALOAD, OUT);
            index(offset + i, stride);
            push(i);
            code.visitInsn(DASTORE);
        }
    }

    private void index(int offset, int stride) {
        code.visitLdcInsn(offset);
        if (stride != 0) {
            code.visitVarInsn(ILOAD, STEP);
            code.visitLdcInsn(stride);
            code.visitInsn(IMUL);
            code.visitInsn(IADD);
        }
    }

    private void push(int register) {
        if (assigned[register]) {
            code.visitVarInsn(DLOAD, REGISTERS + 3 * register);
        } else {
            code.visitLdcInsn(loop.constants[register]);
        }
    }

    private void assign(int register) {
        assigned[register] = true;
        code.visitVarInsn(DSTORE, REGISTERS + 3 * register);
    }
}
