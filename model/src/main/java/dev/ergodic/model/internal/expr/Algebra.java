package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * Builds arithmetic in a cheap normal form. Scalar factors float outwards, so that they meet each other and are
 * applied once, after a sum rather than before it. Each rule looks a bounded distance into its operands.
 */
public final class Algebra {
    private static final int SPLIT_DEPTH = 8;

    private Algebra() {}

    /** Returns s if {@code node} is a scalar s times an array, or a constant s times a scalar; else one. */
    public static Node factor(Node node) {
        return isScaled(node) ? node.input(0) : Node.ONE;
    }

    /** Returns {@code node} without its {@link #factor}. */
    public static Node unscaled(Node node) {
        return isScaled(node) ? node.input(1) : node;
    }

    private static boolean isScaled(Node node) {
        return node.operation() == Arithmetic.MULTIPLY
                && node.input(0).isScalar()
                && (!node.isScalar() || node.input(0).isConstant());
    }

    public static Node plus(Node a, Node b) {
        if (a.is(0) || b.is(0)) {
            return a.is(0) ? b : a;
        }
        if (factor(b).is(-1)) {
            return Node.of(Arithmetic.SUBTRACT, a, unscaled(b));
        }
        return factor(a).is(-1) ? Node.of(Arithmetic.SUBTRACT, b, unscaled(a)) : Node.of(Arithmetic.ADD, a, b);
    }

    public static Node minus(Node a, Node b) {
        if (a.is(0) || b.is(0)) {
            return b.is(0) ? a : negate(b);
        }
        return factor(b).is(-1) ? Node.of(Arithmetic.ADD, a, unscaled(b)) : Node.of(Arithmetic.SUBTRACT, a, b);
    }

    public static Node negate(Node a) {
        return times(Node.MINUS_ONE, a);
    }

    public static Node times(double a, Node b) {
        return times(Node.constant(a), b);
    }

    public static Node times(Node a, Node b) {
        if (a.is(1) || b.is(1)) {
            return a.is(1) ? b : a;
        }
        if (a.isConstant() && b.isConstant()) {
            return Node.of(Arithmetic.MULTIPLY, a, b);
        }
        if (a.isScalar() != b.isScalar()) {
            Node array = a.isScalar() ? b : a;
            return scaled(times(a.isScalar() ? a : b, factor(array)), unscaled(array));
        }
        if (a.isScalar() && (a.isConstant() || b.isConstant())) {
            Node other = a.isConstant() ? b : a;
            return scaled(times(a.isConstant() ? a : b, factor(other)), unscaled(other));
        }
        return scaled(times(factor(a), factor(b)), Node.of(Arithmetic.MULTIPLY, unscaled(a), unscaled(b)));
    }

    private static Node scaled(Node factor, Node node) {
        return factor.is(1) ? node : Node.of(Arithmetic.MULTIPLY, factor, node);
    }

    public static Node div(Node a, Node b) {
        if (b.isConstant() || (b.isScalar() && !a.isScalar())) {
            return times(a, Node.of(Arithmetic.DIVIDE, Node.ONE, b));
        }
        return Node.of(Arithmetic.DIVIDE, a, b);
    }

    public static Node square(Node a) {
        if (isRealRoot(a)) {
            return a.input(0);
        }
        if (a.operation() == Arithmetic.DIVIDE && isRealRoot(a.input(1))) {
            return div(Unary.Kind.SQUARE.of(a.input(0)), a.input(1).input(0));
        }
        return isScaled(a) && !a.isScalar()
                ? times(Unary.Kind.SQUARE.of(factor(a)), Unary.Kind.SQUARE.of(unscaled(a)))
                : Unary.Kind.SQUARE.of(a);
    }

    /** The root of a negative number must stay, since its NaN rejects the point. */
    private static boolean isRealRoot(Node node) {
        return Unary.Kind.SQRT.made(node) && Ranges.isNonNegative(node.input(0));
    }

    /** Returns {@code a}, repeated to fill {@code shape} if it is a scalar. */
    public static Node broadcast(Node a, Shape shape) {
        return a.isScalar() && !shape.isScalar() ? Node.of(new Broadcast(shape), a) : a;
    }

    /** Returns the sum of the elements. */
    public static Node sum(Node a) {
        if (a.isScalar() || a.size() == 0) {
            return a.isScalar() ? a : Node.ZERO;
        }
        Node terms = unscaled(a);
        Node sum;
        if (terms.operation() instanceof Broadcast) {
            sum = times(a.size(), terms.input(0));
        } else if (Unary.Kind.SQUARE.made(terms)) {
            sum = Node.of(Reduction.DOT, terms.input(0), terms.input(0));
        } else if (terms.operation() == Arithmetic.MULTIPLY
                && !terms.input(0).isScalar()
                && !terms.input(1).isScalar()) {
            sum = Node.of(Reduction.DOT, terms.input(0), terms.input(1));
        } else {
            sum = Node.of(Reduction.SUM, terms);
        }
        return times(factor(a), sum);
    }

    /** Returns the sum of the elements, taking each added part apart, so that constant and scalar parts cost nothing. */
    public static Node splitSum(Node a, UnaryOperator<Node> sumOfPart) {
        return splitSum(a, a.size(), SPLIT_DEPTH, sumOfPart);
    }

    private static Node splitSum(Node a, int count, int depth, UnaryOperator<Node> sumOfPart) {
        if (a.isScalar() || count == 0) {
            return count == 0 ? Node.ZERO : times(count, a);
        }
        Node terms = unscaled(a);
        if (depth == 0 || !isAdditive(terms)) {
            return sumOfPart.apply(a);
        }
        Node left = splitSum(terms.input(0), count, depth - 1, sumOfPart);
        Node right = splitSum(terms.input(1), count, depth - 1, sumOfPart);
        return times(factor(a), terms.operation() == Arithmetic.ADD ? plus(left, right) : minus(left, right));
    }

    /** Returns whether {@code node} is a sum or a difference. */
    public static boolean isAdditive(Node node) {
        return node.operation() == Arithmetic.ADD || node.operation() == Arithmetic.SUBTRACT;
    }

    /** Returns the sum of scalars as one step, into which their own sums and constant factors are merged. */
    public static Node total(List<Node> scalars) {
        Map<Node, Double> weights = new LinkedHashMap<>();
        for (Node scalar : scalars) {
            collect(scalar, 1, SPLIT_DEPTH, weights);
        }
        Double constant = weights.remove(Node.ONE);
        double offset = constant == null ? 0 : constant;
        Node[] inputs = weights.keySet().toArray(Node.NONE);
        double[] factors = new double[inputs.length];
        int next = 0;
        for (double weight : weights.values()) {
            factors[next++] = weight;
        }
        return inputs.length == 1 && offset == 0
                ? times(factors[0], inputs[0])
                : Node.of(new Combination(offset, factors), inputs);
    }

    private static void collect(Node node, double weight, int depth, Map<Node, Double> weights) {
        if (depth > 0 && isAdditive(node)) {
            collect(node.input(0), weight, depth - 1, weights);
            collect(node.input(1), node.operation() == Arithmetic.ADD ? weight : -weight, depth - 1, weights);
        } else if (depth > 0 && isScaled(node) && !isAdditive(unscaled(node))) {
            // A scaled difference stays whole: multiplying it out would round its large operands.
            collect(unscaled(node), weight * factor(node).values()[0], depth - 1, weights);
        } else {
            Node key = node.isConstant() ? Node.ONE : node;
            weights.put(key, weights.getOrDefault(key, 0.0) + (node.isConstant() ? weight * node.values()[0] : weight));
        }
    }
}
