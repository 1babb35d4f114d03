package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/** Softplus and its derivative, the logistic function. Both take x and exp(−|x|), so that they share one exponential. */
public final class Sigmoid extends Pointwise {
    public static final Sigmoid SOFTPLUS = new Sigmoid();
    public static final Sigmoid LOGISTIC = new Sigmoid();

    private Sigmoid() {}

    public Node of(Node x) {
        return Node.of(this, x, Unary.Kind.DECAY.of(x));
    }

    @Override
    public double apply(double x, double decay, double unused) {
        return this == SOFTPLUS ? Math.max(x, 0) + Math.log1p(decay) : (x > 0 ? 1 : decay) / (1 + decay);
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        if (this == LOGISTIC) {
            Loops.logistic(in[0], in[1], out);
        } else {
            super.evaluate(in, out);
        }
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        if (input == 1) {
            return null;
        }
        return this == SOFTPLUS
                ? Node.of(LOGISTIC, node.input(0), node.input(1))
                : Algebra.times(node, Node.of(LOGISTIC, Algebra.negate(node.input(0)), node.input(1)));
    }
}
