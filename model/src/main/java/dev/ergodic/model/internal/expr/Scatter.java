package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;

/** Adds each element into a fixed place of an array of zeros: the transpose of {@link Gather}. */
public final class Scatter extends Operation {
    private final Indices positions;
    private final Shape shape;

    public Scatter(int[] indices, Shape shape) {
        this(new Indices(indices), shape);
    }

    Scatter(Indices positions, Shape shape) {
        this.positions = positions;
        this.shape = shape;
    }

    public int[] indices() {
        return positions.all();
    }

    public Indices positions() {
        return positions;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        Arrays.fill(out, 0);
        positions.scatter(in[0], 0, out);
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        return Gather.of(adjoint, indices(), node.input(0).shape());
    }

    @Override
    public boolean keepsNoArrays() {
        return true;
    }
}
