package dev.ergodic.model;

import dev.ergodic.model.internal.constraint.CorrelationFactor;
import dev.ergodic.model.internal.constraint.CovarianceFactor;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Cholesky;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Logic;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Scatter;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Finds the elements of reported values that are the same at every position by construction: a pinned effect, the
 * zeros of a Cholesky factor, the diagonal of a correlation matrix. It never claims one that can move.
 */
final class FixedElements {
    /** Bounds the work for each element, which would otherwise grow with the graph. */
    private static final int STEPS = 64;

    private enum State {
        ZERO,
        FIXED,
        MOVING
    }

    private final Map<Node, Constraint> constraints;
    private final Map<Node, BitSet> filled = new HashMap<>();
    private int stepsLeft;

    FixedElements(List<Parameter> parameters) {
        constraints = HashMap.newHashMap(parameters.size());
        for (Parameter parameter : parameters) {
            constraints.put(parameter.value().node(), parameter.constraint());
        }
    }

    boolean isFixed(Node value, int element) {
        stepsLeft = STEPS;
        return state(value, element) != State.MOVING;
    }

    private State state(Node node, int element) {
        int index = node.isScalar() ? 0 : element;
        if (node.isConstant()) {
            return node.values()[index] == 0 ? State.ZERO : State.FIXED;
        }
        Operation operation = node.operation();
        Constraint constraint = constraints.get(node);
        boolean factor = operation instanceof Cholesky
                || constraint instanceof CorrelationFactor
                || constraint instanceof CovarianceFactor;
        if (factor && CovarianceFactor.SET.isConstant(node.shape(), index)) {
            return State.ZERO;
        }
        if (constraint != null || --stepsLeft < 0) {
            return constraint != null && constraint.isConstant(node.shape(), index) ? State.FIXED : State.MOVING;
        }
        if (operation instanceof Gather gather) {
            return state(node.input(0), gather.indices()[index]);
        }
        if (operation instanceof Concat concat) {
            int part = concat.partOf(index);
            return state(node.input(part), index - concat.offset(part));
        }
        if (operation instanceof Scatter scatter) {
            return filled.computeIfAbsent(node, _ -> places(scatter)).get(index) ? State.MOVING : State.ZERO;
        }
        if (operation instanceof MatrixProduct) {
            return product(node, index);
        }
        return operation instanceof Pointwise ? pointwise(node, index) : State.MOVING;
    }

    private static BitSet places(Scatter scatter) {
        BitSet places = new BitSet();
        Arrays.stream(scatter.indices()).forEach(places::set);
        return places;
    }

    private State pointwise(Node node, int index) {
        if (node.operation() == Logic.WHERE && node.input(0).isConstant()) {
            return state(node.input(state(node.input(0), index) == State.ZERO ? 2 : 1), index);
        }
        State result = State.FIXED;
        for (int i = 0; i < node.arity(); i++) {
            State input = state(node.input(i), index);
            if (input == State.ZERO && node.operation() == Arithmetic.MULTIPLY) {
                return State.ZERO;
            }
            result = input == State.MOVING ? input : result;
        }
        return result;
    }

    /** Knows the two products of Cholesky factors: L·Lᵀ, and a diagonal or triangular matrix times L. */
    private State product(Node node, int index) {
        Node left = node.input(0);
        Node right = node.input(1);
        Shape shape = node.shape();
        int row = index / shape.columns();
        int column = index % shape.columns();
        if (shape.rank() != 2 || !shape.equals(left.shape()) || !shape.equals(right.shape())) {
            return State.MOVING;
        }
        boolean plain = node.operation().equals(MatrixProduct.of(left, right).operation());
        if (row == column && constraints.get(left) instanceof CorrelationFactor) {
            boolean transposed = right.operation() instanceof Gather
                    && right.input(0).equals(left)
                    && right.operation().equals(MatrixProduct.transpose(left).operation());
            boolean outer =
                    node.operation().equals(MatrixProduct.outer(left, left).operation());
            return (plain ? transposed : outer && left.equals(right)) ? State.FIXED : State.MOVING;
        }
        int n = shape.columns();
        for (int k = 0; k < n && plain && row < column; k++) {
            stepsLeft += 2;
            if (state(k < column ? right : left, k < column ? k * n + column : row * n + k) != State.ZERO) {
                return State.MOVING;
            }
        }
        return plain && row < column ? State.ZERO : State.MOVING;
    }
}
