package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/** Comparisons, which give 1 or 0, and the operations that can hide a value, even a NaN. */
public final class Logic extends Pointwise {
    public static final Logic LESS = new Logic(Kind.LESS);
    public static final Logic AT_MOST = new Logic(Kind.AT_MOST);
    /** b where a is not zero, else c. */
    public static final Logic WHERE = new Logic(Kind.WHERE);
    /** a·b, but zero if either is zero, whatever the other. */
    public static final Logic TIMES_OR_ZERO = new Logic(Kind.TIMES_OR_ZERO);

    /** a − b, but zero for equal infinities, as for two components of a mixture that are both impossible. */
    static final Logic GAP = new Logic(Kind.GAP);

    private enum Kind {
        LESS,
        AT_MOST,
        WHERE,
        TIMES_OR_ZERO,
        GAP
    }

    private final Kind kind;

    private Logic(Kind kind) {
        this.kind = kind;
    }

    @Override
    public double apply(double a, double b, double c) {
        return switch (kind) {
            case LESS -> a < b ? 1 : 0;
            case AT_MOST -> a <= b ? 1 : 0;
            case WHERE -> a != 0 ? b : c;
            case TIMES_OR_ZERO -> a == 0 || b == 0 ? 0 : a * b;
            case GAP -> a == b ? 0 : a - b;
        };
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        switch (kind) {
            case LESS, AT_MOST -> Choices.compare(in[0], in[1], kind == Kind.AT_MOST, out);
            case WHERE -> Choices.select(in[0], in[1], in[2], out);
            case TIMES_OR_ZERO -> evaluateAs(Arithmetic.MULTIPLY, in, out);
            case GAP -> evaluateAs(Arithmetic.SUBTRACT, in, out);
        }
    }

    /** The plain arithmetic, which is vectorised, is wrong only where it is NaN. */
    private void evaluateAs(Arithmetic plain, double[][] in, double[] out) {
        if (out.length >= Exponentials.SHORT) {
            plain.evaluate(in, out);
            if (!Double.isNaN(Loops.sum(out))) {
                return;
            }
        }
        super.evaluate(in, out);
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        return switch (kind) {
            case LESS, AT_MOST -> null;
            case WHERE -> input == 0 ? null : select(node, input, Node.ONE);
            case TIMES_OR_ZERO -> node.input(1 - input);
            case GAP -> input == 0 ? Node.ONE : Node.MINUS_ONE;
        };
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        return kind == Kind.WHERE && input > 0 ? select(node, input, adjoint) : super.adjoint(node, input, adjoint);
    }

    private static Node select(Node node, int input, Node value) {
        return Node.of(WHERE, node.input(0), input == 1 ? value : Node.ZERO, input == 1 ? Node.ZERO : value);
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        if (kind == Kind.WHERE && neverZero(inputs[0])) {
            return Algebra.broadcast(inputs[1], node.shape());
        }
        if (kind == Kind.TIMES_OR_ZERO && inputs[0].is(0)) {
            return Algebra.broadcast(Node.ZERO, node.shape());
        }
        return kind == Kind.TIMES_OR_ZERO && neverZero(inputs[0])
                ? Algebra.times(inputs[0], inputs[1])
                : node.with(inputs);
    }

    private static boolean neverZero(Node node) {
        if (!node.isConstant()) {
            return false;
        }
        for (double value : node.values()) {
            if (value == 0) {
                return false;
            }
        }
        return true;
    }
}
