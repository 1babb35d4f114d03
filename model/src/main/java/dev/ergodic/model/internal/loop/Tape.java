package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Unary;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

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

    /** Lays out scalar nodes on one or more tapes that share their registers. */
    static final class Writer {
        private final IdentityHashMap<Node, Integer> registers;
        private final Map<Double, Integer> constants = new HashMap<>();
        private final List<Pointwise> functions =
                new ArrayList<>(List.of(Arithmetic.ADD, Arithmetic.SUBTRACT, Arithmetic.MULTIPLY, Arithmetic.DIVIDE));
        private final IntList code = new IntList();
        private int count;

        Writer(int expectedNodes) {
            registers = new IdentityHashMap<>(expectedNodes);
        }

        /** Gives the next register to a node whose value the caller will put there. */
        int declare(Node node) {
            registers.put(node, count);
            return count++;
        }

        boolean knows(Node node) {
            return node.isConstant() || registers.containsKey(node);
        }

        /** Returns the register of a node. It recurses into unknown inputs, so write a deep graph inputs first. */
        int write(Node node) {
            Integer known = node.isConstant() ? constants.get(node.values()[0]) : registers.get(node);
            if (known != null) {
                return known;
            }
            if (node.isConstant()) {
                constants.put(node.values()[0], count);
                return count++;
            }
            int a = write(node.input(0));
            int b = node.arity() > 1 ? write(node.input(1)) : a;
            int c = node.arity() > 2 ? write(node.input(2)) : b;
            Pointwise function = (Pointwise) node.operation();
            if (!functions.contains(function)) {
                functions.add(function);
            }
            code.add(Unary.Kind.SQUARE.made(node) ? MULTIPLY : functions.indexOf(function));
            code.add(count);
            code.add(a);
            code.add(b);
            code.add(c);
            return declare(node);
        }

        /** Returns the tape of the steps that were written since the last one. */
        Tape cut() {
            return new Tape(
                    code.drain(), functions.subList(FUNCTION, functions.size()).toArray(new Pointwise[0]));
        }

        /** Returns registers that hold the constants. */
        double[] registers() {
            double[] values = new double[count];
            for (Map.Entry<Double, Integer> constant : constants.entrySet()) {
                values[constant.getValue()] = constant.getKey();
            }
            return values;
        }
    }
}
