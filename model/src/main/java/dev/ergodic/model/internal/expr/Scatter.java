package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;

/** Adds each element into a fixed place of an array of zeros: the transpose of {@link Gather}. */
public final class Scatter extends Operation {
    private final int[] indices;
    private final Shape shape;

    public Scatter(int[] indices, Shape shape) {
        this.indices = indices;
        this.shape = shape;
    }

    public int[] indices() {
        return indices;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] source = in[0];
        Arrays.fill(out, 0);
        for (int i = 0; i < source.length; i++) {
            out[indices[i]] += source[i];
        }
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        return Gather.of(adjoint, indices, node.input(0).shape());
    }
}
