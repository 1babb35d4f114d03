package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Picks elements by fixed flat indices. Elements, slices, rows, columns and transposes are all gathers. */
public final class Gather extends Operation {
    private final Indices positions;
    private final Shape shape;

    private Gather(int[] indices, Shape shape) {
        positions = new Indices(indices);
        this.shape = shape;
    }

    /** Returns the elements of {@code source} at {@code indices}, which must be in range and are not copied. */
    public static Node of(Node source, int[] indices, Shape shape) {
        return Node.of(new Gather(indices, shape), source);
    }

    /** Returns as many consecutive elements as fill {@code shape}. */
    public static Node range(Node source, int from, Shape shape) {
        int[] indices = new int[shape.size()];
        for (int i = 0; i < indices.length; i++) {
            indices[i] = from + i;
        }
        return of(source, indices, shape);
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
        positions.gather(in[0], 0, out);
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        Node spread = Node.of(new Scatter(positions, node.input(0).shape()), Algebra.unscaled(adjoint));
        return Algebra.times(Algebra.factor(adjoint), spread);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Gather that && shape.equals(that.shape) && Arrays.equals(indices(), that.indices());
    }

    @Override
    public int hashCode() {
        int[] indices = indices();
        return indices.length == 0 ? 0 : (indices[0] * 31 + indices[indices.length / 2]) * 31 + indices.length;
    }

    @Override
    public boolean keepsNoArrays() {
        return true;
    }
}
