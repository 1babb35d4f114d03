package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.IntList;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Unary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/**
 * Scalar operations in a row, over an array of registers. It is shared between threads; the registers are not.
 */
final class Tape {
    static final int MULTIPLY_ADD = 0;
    static final int ADD = 1;
    static final int SUBTRACT = 2;
    static final int MULTIPLY = 3;
    static final int DIVIDE = 4;
    /** Codes from this one up stand for the entries of {@link #functions}. */
    static final int FUNCTION = 5;
    /** These two copy between a register and an element, and have the array and the index as their arguments. */
    static final int READ = -1;

    static final int WRITE = -2;
    private static final double[][] NO_ARRAYS = {};
    /** A step is a code, the register of the result, and those of three arguments. */
    static final int STEP = 5;

    final int[] code;
    final Pointwise[] functions;

    private Tape(int[] code, Pointwise[] functions) {
        this.code = code;
        this.functions = functions;
    }

    /** Returns the number of steps. */
    int length() {
        return code.length / STEP;
    }

    /** Marks the registers that the steps from {@code from} to before {@code to} read. */
    void markReads(int from, int to, BitSet registers) {
        for (int at = from * STEP; at < to * STEP; at += STEP) {
            if (code[at] == WRITE) {
                registers.set(code[at + 1]);
            } else if (code[at] != READ) {
                registers.set(code[at + 2]);
                registers.set(code[at + 3]);
                registers.set(code[at + 4]);
            }
        }
    }

    void run(double[] registers) {
        run(registers, NO_ARRAYS);
    }

    void run(double[] r, double[][] arrays) {
        int[] steps = code;
        for (int i = 0; i < steps.length - 4; i += STEP) {
            int kind = steps[i];
            int to = steps[i + 1];
            int a = steps[i + 2];
            int b = steps[i + 3];
            switch (kind) {
                case MULTIPLY_ADD -> r[to] = r[a] * r[b] + r[steps[i + 4]];
                case MULTIPLY -> r[to] = r[a] * r[b];
                case READ -> r[to] = arrays[a][b];
                case WRITE -> arrays[a][b] = r[to];
                case ADD -> r[to] = r[a] + r[b];
                case SUBTRACT -> r[to] = r[a] - r[b];
                case DIVIDE -> r[to] = r[a] / r[b];
                default -> r[to] = functions[kind - FUNCTION].apply(r[a], r[b], r[steps[i + 4]]);
            }
        }
    }

    /** Writes one or more tapes that share their registers. A recent step or constant is not written twice. */
    static final class Writer {
        private static final int CONSTANT = -3;
        private static final int LOAD = -4;

        private final List<Pointwise> functions = new ArrayList<>(List.of(
                Arithmetic.MULTIPLY_ADD, Arithmetic.ADD, Arithmetic.SUBTRACT, Arithmetic.MULTIPLY, Arithmetic.DIVIDE));
        private final IntList code = new IntList();
        /** Recent steps by their hash, each as on the tape but with one added to its register, so that 0 is empty. */
        private final int[] recent = new int[1024 * STEP];

        private double[] values = new double[16];
        private int count;

        /** Returns the number of registers so far. A register from that number up is new. */
        int count() {
            return count;
        }

        /** Returns the register into which the caller will put an element of one of its inputs. */
        int load(int input, int index) {
            return register(LOAD, input, index, 0);
        }

        int constant(double value) {
            long bits = Double.doubleToLongBits(value);
            int register = register(CONSTANT, (int) (bits >>> 32), (int) bits, 0);
            values[register] = value;
            return register;
        }

        /** Returns the register of a {@link Pointwise} node whose arguments are in the given registers. */
        int step(Node node, int[] arguments) {
            Pointwise function = Unary.Kind.SQUARE.made(node) ? Arithmetic.MULTIPLY : (Pointwise) node.operation();
            return step(function, arguments[0], arguments[Math.min(1, node.arity() - 1)], arguments[node.arity() - 1]);
        }

        int step(Pointwise function, int a, int b, int c) {
            int kind = functions.indexOf(function);
            if (kind < 0) {
                kind = functions.size();
                functions.add(function);
            }
            return once(kind, a, b, c);
        }

        /** Returns the register into which the tape itself copies an element of one of its arrays. */
        int read(int array, int index) {
            return once(READ, array, index, 0);
        }

        void write(int register, int array, int index) {
            append(WRITE, register, array, index, 0);
        }

        private int once(int kind, int a, int b, int c) {
            int fresh = count;
            int register = register(kind, a, b, c);
            if (register == fresh) {
                append(kind, register, a, b, c);
            }
            return register;
        }

        private void append(int kind, int register, int a, int b, int c) {
            code.add(kind);
            code.add(register);
            code.add(a);
            code.add(b);
            code.add(c);
        }

        private int register(int kind, int a, int b, int c) {
            int at = STEP * (((((kind * 31 + a) * 8191 + b) * 127 + c) * 0x9E3779B9) >>> 22);
            if (recent[at + 1] == 0
                    || recent[at] != kind
                    || recent[at + 2] != a
                    || recent[at + 3] != b
                    || recent[at + 4] != c) {
                values = count < values.length ? values : Arrays.copyOf(values, 2 * count);
                recent[at] = kind;
                recent[at + 1] = ++count;
                recent[at + 2] = a;
                recent[at + 3] = b;
                recent[at + 4] = c;
            }
            return recent[at + 1] - 1;
        }

        /** Returns the tape of the steps that were written since the last one. */
        Tape cut() {
            return new Tape(
                    code.drain(), functions.subList(FUNCTION, functions.size()).toArray(new Pointwise[0]));
        }

        /** Returns registers that hold the constants. */
        double[] registers() {
            return Arrays.copyOf(values, count);
        }
    }
}
