package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Unary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Scalar operations in a row, over an array of registers. It is shared between threads; the registers are not.
 */
final class Tape {
    static final int ADD = 0;
    static final int SUBTRACT = 1;
    static final int MULTIPLY = 2;
    static final int DIVIDE = 3;
    /** Codes from this one up stand for the entries of {@link #functions}. */
    static final int FUNCTION = 4;
    /** A step is a code, the register of the result, and those of three arguments. */
    static final int STEP = 5;

    final int[] code;
    final Pointwise[] functions;

    private Tape(int[] code, Pointwise[] functions) {
        this.code = code;
        this.functions = functions;
    }

    void run(double[] r) {
        int[] steps = code;
        for (int i = 0; i < steps.length; i += STEP) {
            int kind = steps[i];
            double a = r[steps[i + 2]];
            double b = r[steps[i + 3]];
            r[steps[i + 1]] = switch (kind) {
                case ADD -> a + b;
                case SUBTRACT -> a - b;
                case MULTIPLY -> a * b;
                case DIVIDE -> a / b;
                default -> functions[kind - FUNCTION].apply(a, b, r[steps[i + 4]]);
            };
        }
    }

    /** Writes one or more tapes that share their registers. A recent step or constant is not written twice. */
    static final class Writer {
        private static final int CONSTANT = -1;
        private static final int LOAD = -2;

        private final List<Pointwise> functions =
                new ArrayList<>(List.of(Arithmetic.ADD, Arithmetic.SUBTRACT, Arithmetic.MULTIPLY, Arithmetic.DIVIDE));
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
            Pointwise function = (Pointwise) node.operation();
            int kind = Unary.Kind.SQUARE.made(node) ? MULTIPLY : functions.indexOf(function);
            if (kind < 0) {
                kind = functions.size();
                functions.add(function);
            }
            int b = arguments[Math.min(1, node.arity() - 1)];
            int c = arguments[node.arity() - 1];
            int fresh = count;
            int register = register(kind, arguments[0], b, c);
            if (register == fresh) {
                code.add(kind);
                code.add(register);
                code.add(arguments[0]);
                code.add(b);
                code.add(c);
            }
            return register;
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
