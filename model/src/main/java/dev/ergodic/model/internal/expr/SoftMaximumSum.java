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

    private static final int MOST_COMPONENTS = 32;

    private SoftMaximumSum() {}

    /**
     * Returns the equivalent of a sum of softplus or of {@link LogAddExp}, or else {@code sum} itself.
     *
     * @param largestWeight how far the weight of a term may magnify its error
     */
    public static Node replacing(Node sum, double largestWeight) {
        if (!(sum.operation() instanceof Reduction) || sum.input(0).size() < Exponentials.SHORT || largestWeight < 1) {
            return sum;
        }
        Node terms = sum.input(0);
        if (sum.operation() == Reduction.DOT) {
            Node weights = terms.isConstant() ? terms : sum.input(1);
            Node weighted = terms.isConstant() ? sum.input(1) : terms;
            return areWithin(weights, 0, largestWeight) ? sum.with(weights, fromTanh(weighted, MOST_COMPONENTS)) : sum;
        }
        if (terms.operation() == LogAddExp.OPERATION) {
            return ofPairs(fromTanh(terms.input(0), MOST_COMPONENTS), terms.input(1), terms.shape());
        }
        if (terms.operation() != Sigmoid.SOFTPLUS) {
            return sum;
        }
        Node product = Algebra.unscaled(terms.input(0));
        for (int side = 0; side < 2 && product.operation() == Arithmetic.MULTIPLY; side++) {
            if (areWithin(product.input(side), 1, 1) && !product.input(1 - side).isScalar()) {
                Node x = Algebra.times(Algebra.factor(terms.input(0)), product.input(1 - side));
                return Node.of(OF_SIGNED, x, product.input(side), Node.of(HalfTanh.OPERATION, x));
            }
        }
        return ofPairs(terms.input(0), Node.ZERO, terms.shape());
    }

    private static Node ofPairs(Node a, Node b, Shape shape) {
        return Node.of(OF_PAIRS, Algebra.broadcast(a, shape), Algebra.broadcast(b, shape), HalfTanh.ofDifference(a, b));
    }

    /** Returns the same terms from tanh, if they are of our kind. A mixture adds its components to the first input. */
    private static Node fromTanh(Node terms, int depth) {
        boolean softplus = terms.operation() == Sigmoid.SOFTPLUS;
        if (depth == 0 || terms.isScalar() || (!softplus && terms.operation() != LogAddExp.OPERATION)) {
            return terms;
        }
        Node a = fromTanh(terms.input(0), depth - 1);
        Node b = softplus ? Node.ZERO : terms.input(1);
        return Node.of(LogAddExp.FROM_TANH, a, b, HalfTanh.ofDifference(a, b));
    }

    private static boolean areWithin(Node node, double smallest, double largest) {
        if (!node.isConstant() || node.isScalar()) {
            return false;
        }
        for (double value : node.values()) {
            if (!(Math.abs(value) >= smallest && Math.abs(value) <= largest)) {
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
                out[0] = larger - sums.logProduct(0.5, in[2]);
            }
        };
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (this == OF_PAIRS) {
            return input == 2 ? null : Algebra.times(adjoint, HalfTanh.share(node.input(2), input));
        }
        return input == 0
                ? Algebra.times(Algebra.times(0.5, adjoint), Algebra.plus(node.input(1), node.input(2)))
                : null;
    }

    @Override
    public boolean keepsNoArrays() {
        return true;
    }
}
