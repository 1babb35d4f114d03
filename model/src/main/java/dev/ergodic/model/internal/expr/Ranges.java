package dev.ergodic.model.internal.expr;

/** Proves simple bounds on a node's values, so that checks which cannot fail are left out of a model. */
public final class Ranges {
    private static final int DEPTH = 6;

    private Ranges() {}

    /** Returns whether no element can be below zero. */
    public static boolean isNonNegative(Node node) {
        return isNonNegative(node, DEPTH);
    }

    /** Returns whether no element can be outside [0, 1]. */
    public static boolean isFraction(Node node) {
        Node source = node.operation() instanceof Gather ? node.input(0) : node;
        return source.operation() == Sigmoid.LOGISTIC || Uncommon.Kind.NORMAL_CDF.made(source);
    }

    private static boolean isNonNegative(Node node, int depth) {
        if (node.isConstant()) {
            for (double value : node.values()) {
                if (value < 0) {
                    return false;
                }
            }
            return true;
        }
        Operation operation = node.operation();
        if (operation instanceof Sigmoid
                || isFraction(node)
                || Unary.Kind.EXP.made(node)
                || Unary.Kind.SQRT.made(node)
                || Unary.Kind.SQUARE.made(node)
                || Unary.Kind.ABS.made(node)) {
            return true;
        }
        if (operation == Arithmetic.SUBTRACT) {
            return node.input(0).is(1) && isFraction(node.input(1));
        }
        boolean keepsSign = operation instanceof Gather
                || operation instanceof Broadcast
                || operation instanceof LinearRecurrence
                || (operation instanceof Concat && node.arity() <= 2)
                || operation == Reduction.SUM
                || operation instanceof Arithmetic;
        for (int i = 0; keepsSign && i < node.arity(); i++) {
            keepsSign = depth > 0 && isNonNegative(node.input(i), depth - 1);
        }
        return keepsSign;
    }
}
