package dev.ergodic.model.internal.loop;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_double;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import dev.ergodic.model.internal.expr.Pointwise;
import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Writes the steps of a {@link Tape} as the one method of a hidden class, with a local variable for each register. The
 * class gives the same bits as the tape, and is unloaded with its model.
 */
abstract class TapeCode {
    /** The JIT compiler leaves methods of 8,000 bytes alone. */
    static final int MOST_BYTES = 7900;

    /** The local variables that hold the arguments. */
    static final int ARRAYS = 1;

    static final int VALUES = 2;
    private static final int FUNCTIONS = 3;

    private static final ClassDesc POINTWISE = describe(Pointwise.class);
    private static final MethodTypeDesc APPLY = MethodTypeDesc.of(CD_double, CD_double, CD_double, CD_double);
    private static final MethodTypeDesc RUN =
            MethodTypeDesc.of(CD_void, CD_double.arrayType(2), CD_double.arrayType(), POINTWISE.arrayType());

    final CodeBuilder code;
    private final Map<Integer, Integer> locals = new HashMap<>();

    /** What a hidden class does. */
    interface Body {
        void run(double[][] arrays, double[] values, Pointwise[] functions);
    }

    TapeCode(CodeBuilder code) {
        this.code = code;
    }

    /** Returns an instance of a new class, whose method is written by the given code. */
    static Body generate(Consumer<CodeBuilder> method) {
        byte[] bytes = ClassFile.of().build(describe(TapeCode.class), type -> define(type, method));
        try {
            Class<?> hidden =
                    MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
            return (Body) hidden.getDeclaredConstructor().newInstance();
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("the class of a tape is in this package", e);
        }
    }

    private static ClassDesc describe(Class<?> type) {
        return ClassDesc.of(type.getName());
    }

    private static void define(ClassBuilder type, Consumer<CodeBuilder> method) {
        type.withFlags(ClassFile.ACC_FINAL)
                .withInterfaceSymbols(describe(Body.class))
                .withMethodBody(
                        INIT_NAME,
                        MTD_void,
                        0,
                        code -> code.aload(0)
                                .invokespecial(CD_Object, INIT_NAME, MTD_void)
                                .return_())
                .withMethodBody("run", RUN, ClassFile.ACC_PUBLIC, method);
    }

    /** Pushes the value of a register that this method has not assigned. */
    abstract void pushInitial(int register);

    /** Pushes the result of the arithmetic or the function at a place on a tape. */
    final void compute(int[] steps, int at) {
        int kind = steps[at];
        if (kind >= Tape.FUNCTION) {
            code.aload(FUNCTIONS).loadConstant(kind - Tape.FUNCTION).aaload();
        }
        push(steps[at + 2]);
        push(steps[at + 3]);
        switch (kind) {
            case Tape.ADD -> code.dadd();
            case Tape.SUBTRACT -> code.dsub();
            case Tape.MULTIPLY -> code.dmul();
            case Tape.DIVIDE -> code.ddiv();
            case Tape.MULTIPLY_ADD -> {
                code.dmul();
                push(steps[at + 4]);
                code.dadd();
            }
            default -> {
                push(steps[at + 4]);
                code.invokevirtual(POINTWISE, "apply", APPLY);
            }
        }
    }

    final void push(int register) {
        Integer local = locals.get(register);
        if (local != null) {
            code.dload(local);
        } else {
            pushInitial(register);
        }
    }

    final void assign(int register) {
        code.dstore(locals.computeIfAbsent(register, _ -> code.allocateLocal(TypeKind.DOUBLE)));
    }
}
