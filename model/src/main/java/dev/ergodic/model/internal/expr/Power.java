package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/**
 * a to the power b. A long array takes log a as a third input, which it shares with its derivatives, and is computed as
 * exp(b·log a), whose relative error is about 1e-16 times the size of that exponent.
 */
public final class Power extends Pointwise {
    public static final Power VALUE = new Power();

    /**
     * A power within a derivative, which is zero rather than infinite at a = 0. A base that is zero in a sample is so
     * because of the data, as is the dose of a control, and then no parameter moves it.
     */
    private static final Power IN_SLOPE = new Power();

    private static final int MOST_FACTORS = 4;
    private static final int DEPTH = 4;

    private Power() {}

    @Override
    public double apply(double a, double b, double unused) {
        return this == IN_SLOPE && a == 0 && b < 0 ? 0 : Math.pow(a, b);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (in.length == 2) {
            return super.bind(node, in, out, producers);
        }
        double[] exponents = new double[out.length];
        double[] scratch = new double[out.length];
        double[][] factors = {in[1], in[2]};
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                Arithmetic.MULTIPLY.evaluate(factors, exponents);
                Exponentials.exp(exponents, scratch, out);
                if (!Double.isFinite(Loops.sum(exponents))) {
                    mend(in[0], in[1], exponents, out);
                }
            }
        };
    }

    /** Computes anew the elements whose base is zero, negative or infinite. */
    private void mend(double[] a, double[] b, double[] exponents, double[] out) {
        for (int i = 0; i < out.length; i++) {
            if (!Double.isFinite(exponents[i])) {
                out[i] = apply(a[a.length == 1 ? 0 : i], b[b.length == 1 ? 0 : i], 0);
            }
        }
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        Node a = node.input(0);
        Node b = node.input(1);
        if (input > 0) {
            return input == 1 ? Node.of(Logic.TIMES_OR_ZERO, node, Unary.Kind.LOG.of(a)) : null;
        }
        Node lower = Algebra.minus(b, Node.ONE);
        return Node.of(
                Logic.TIMES_OR_ZERO,
                b,
                node.arity() == 2 ? Node.of(IN_SLOPE, a, lower) : Node.of(IN_SLOPE, a, lower, node.input(2)));
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        Node a = inputs[0];
        Node b = inputs[1];
        Node power = node.with(inputs);
        if (power.isConstant() || inputs.length == 3) {
            return power;
        }
        for (int factors = 1; factors <= MOST_FACTORS; factors++) {
            if (b.is(factors)) {
                return product(a, factors);
            }
        }
        if (power.size() < Exponentials.SHORT) {
            return power;
        }
        Node log = this == VALUE ? cheapLogarithm(a, DEPTH) : null;
        return log != null ? Unary.Kind.EXP.of(Algebra.times(b, log)) : Node.of(this, a, b, Unary.Kind.LOG.of(a));
    }

    private static Node product(Node a, int factors) {
        if (factors == 1) {
            return a;
        }
        return factors % 2 == 0 ? Algebra.square(product(a, factors / 2)) : Algebra.times(a, product(a, factors - 1));
    }

    /** Returns the logarithm of a product of exponentials and positive data, as a sum; null for anything else. */
    private static @Nullable Node cheapLogarithm(Node a, int depth) {
        if (a.isConstant()) {
            Node log = Unary.Kind.LOG.of(a);
            return Double.isFinite(Loops.sum(log.values())) ? log : null;
        }
        if (Unary.Kind.EXP.made(a)) {
            return a.input(0);
        }
        Operation operation = a.operation();
        boolean moves = operation instanceof Gather;
        if (depth == 0 || !(moves || operation == Arithmetic.MULTIPLY || operation == Arithmetic.DIVIDE)) {
            return null;
        }
        Node first = cheapLogarithm(a.input(0), depth - 1);
        if (first == null || moves) {
            return first == null ? null : a.with(first);
        }
        Node second = cheapLogarithm(a.input(1), depth - 1);
        if (second == null) {
            return null;
        }
        return operation == Arithmetic.MULTIPLY ? Algebra.plus(first, second) : Algebra.minus(first, second);
    }
}
