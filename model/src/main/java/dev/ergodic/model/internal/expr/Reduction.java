package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/** Sums over all elements. */
public final class Reduction extends Operation {
    public static final Reduction SUM = new Reduction();
    /** The sum of the products of two inputs of one shape. */
    public static final Reduction DOT = new Reduction();

    private Reduction() {}

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Sums.Step(this, in, out) {
            @Override
            public void run() {
                out[0] = in.length == 2 ? sums.dot(in[0], in[1]) : sums.sum(in[0]);
            }
        };
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (this == SUM) {
            return adjoint;
        }
        if (node.input(0).equals(node.input(1))) {
            return input == 0 ? Algebra.times(Algebra.times(2, adjoint), node.input(0)) : null;
        }
        return Algebra.times(adjoint, node.input(1 - input));
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        return this == SUM ? Algebra.sum(inputs[0]) : node.with(inputs);
    }

    @Override
    public boolean keepsNoArrays() {
        return true;
    }
}
