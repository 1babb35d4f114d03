package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/**
 * An operation that works element by element on inputs of one shape, of which any may be a scalar. Its arguments are the
 * first, the second and the last of them.
 */
public abstract class Pointwise extends Operation {
    /** Returns one element of the result. Arguments beyond the arity mean nothing. */
    public abstract double apply(double a, double b, double c);

    /** Returns the derivative of {@code node} by an input, element by element, or null for zero. */
    public abstract @Nullable Node partial(Node node, int input);

    @Override
    public final Shape shape(Node[] inputs) {
        Shape shape = Shape.SCALAR;
        for (Node input : inputs) {
            if (shape.isScalar()) {
                shape = input.shape();
            } else if (!input.isScalar() && !shape.equals(input.shape())) {
                throw new IllegalArgumentException("cannot combine " + shape + " with " + input.shape()
                        + " element by element: only scalars broadcast");
            }
        }
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] a = in[0];
        double[] b = in[Math.min(1, in.length - 1)];
        double[] c = in[in.length - 1];
        // A mask of zero pins the index of a scalar.
        int maskA = a.length == 1 ? 0 : -1;
        int maskB = b.length == 1 ? 0 : -1;
        int maskC = c.length == 1 ? 0 : -1;
        for (int i = 0; i < out.length; i++) {
            out[i] = apply(a[i & maskA], b[i & maskB], c[i & maskC]);
        }
    }

    /** Here the adjoint may be a scalar that stands for every element, and the caller sums for a scalar input. */
    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        Node partial = partial(node, input);
        return partial == null ? null : Algebra.times(adjoint, partial);
    }

    @Override
    public final boolean keepsNoArrays() {
        return true;
    }
}
