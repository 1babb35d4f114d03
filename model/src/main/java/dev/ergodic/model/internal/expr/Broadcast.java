package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;

/** A scalar repeated to fill a shape. */
public final class Broadcast extends Operation {
    private final Shape shape;

    Broadcast(Shape shape) {
        this.shape = shape;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        Arrays.fill(out, in[0][0]);
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        return Algebra.sum(adjoint);
    }
}
