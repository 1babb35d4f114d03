package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** {@link Gather} or {@link Scatter} by indices that a second input supplies at each evaluation, as for a minibatch. */
public final class Take extends Operation {
    private final boolean scatter;
    private final Shape shape;

    private Take(boolean scatter, Shape shape) {
        this.scatter = scatter;
        this.shape = shape;
    }

    public static Node of(Node source, Node indices) {
        return Node.of(new Take(false, indices.shape()), source, indices);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] source = in[0];
        double[] indices = in[1];
        if (scatter) {
            Arrays.fill(out, 0);
            for (int i = 0; i < indices.length; i++) {
                out[(int) indices[i]] += source[i];
            }
        } else {
            for (int i = 0; i < indices.length; i++) {
                out[i] = source[(int) indices[i]];
            }
        }
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        return input == 1 ? null : Node.of(new Take(!scatter, node.input(0).shape()), adjoint, node.input(1));
    }
}
