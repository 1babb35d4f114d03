package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/**
 * A sum of log(exp a + exp b), as in a logistic regression or a mixture, with no exponential and one logarithm.
 *
 * <p>With T = tanh((a − b)/2), which is the last input, a term is max(a, b) − log((1 + |T|)/2) and its slopes are
 * (1 ± T)/2. Their error is about 1e-15, absolute: enough for a term of a log density, but not for every use.
 */
public final class SoftMaximumSum extends Operation {
    /** The first inputs are a and b. */
    private static final SoftMaximumSum OF_PAIRS = new SoftMaximumSum();
    /** The first inputs are x and constant signs s, and the terms are log(1 + exp(s·x)). */
    private static final SoftMaximumSum OF_SIGNED = new SoftMaximumSum();

    private SoftMaximumSum() {}

    /** Returns the equivalent of a sum of softplus or of {@link LogAddExp}, or else {@code sum} itself. */
    public static Node replacing(Node sum) {
        if (sum.operation() != Reduction.SUM || sum.input(0).size() < Exponentials.SHORT) {
            return sum;
        }
        Node terms = sum.input(0);
        if (terms.operation() == LogAddExp.OPERATION) {
            return ofPairs(terms.input(0), terms.input(1), terms.shape());
        }
        if (terms.operation() != Sigmoid.SOFTPLUS) {
            return sum;
        }
        Node product = Algebra.unscaled(terms.input(0));
        for (int side = 0; side < 2 && product.operation() == Arithmetic.MULTIPLY; side++) {
            if (areSigns(product.input(side)) && !product.input(1 - side).isScalar()) {
                Node x = Algebra.times(Algebra.factor(terms.input(0)), product.input(1 - side));
                return Node.of(OF_SIGNED, x, product.input(side), Node.of(HalfTanh.OPERATION, x));
            }
        }
        return ofPairs(terms.input(0), Node.ZERO, terms.shape());
    }

    private static Node ofPairs(Node a, Node b, Shape shape) {
        Node tanh = Node.of(HalfTanh.OPERATION, Algebra.minus(a, b));
        return Node.of(OF_PAIRS, Algebra.broadcast(a, shape), Algebra.broadcast(b, shape), tanh);
    }

    private static boolean areSigns(Node node) {
        if (!node.isConstant() || node.isScalar()) {
            return false;
        }
        for (double value : node.values()) {
            if (Math.abs(value) != 1) {
                return false;
            }
        }
        return true;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        boolean signed = this == OF_SIGNED;
        return new Sums.Step(this, in, out) {
            @Override
            public void run() {
                double larger = signed ? sums.sumOfPositiveParts(in[0], in[1]) : sums.sumOfLarger(in[0], in[1]);
                // The difference of equal infinities is NaN, and so is its tanh.
                out[0] = Double.isFinite(larger) ? larger - sums.logProduct(0.5, in[2]) : larger;
            }
        };
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        Node tanh = node.input(2);
        Node half = Algebra.times(0.5, adjoint);
        if (input == 0) {
            return Algebra.times(half, Algebra.plus(this == OF_SIGNED ? node.input(1) : Node.ONE, tanh));
        }
        return input == 1 && this == OF_PAIRS ? Algebra.times(half, Algebra.minus(Node.ONE, tanh)) : null;
    }

    @Override
    public boolean keepsNoArrays() {
        return true;
    }
}
