package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/**
 * The value of a kernel that gives a scalar and then its derivatives by all inputs, end to end. The inputs are the
 * kernel's, and then the kernel's node, from which the derivatives are read.
 */
public final class LeadingValue extends Operation {
    private static final Operation OPERATION = new LeadingValue();

    private LeadingValue() {}

    public static Node of(Operation kernel, Node... inputs) {
        return Node.of(OPERATION, Node.join(inputs, Node.of(kernel, inputs)));
    }

    /** Returns the shape of a kernel's result. */
    public static Shape withDerivatives(Node[] inputs) {
        int size = 1;
        for (Node input : inputs) {
            size = Math.addExact(size, input.size());
        }
        return Shape.vector(size);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        out[0] = in[in.length - 1][0];
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        int last = node.arity() - 1;
        if (input == last) {
            return null;
        }
        int offset = 1;
        for (int i = 0; i < input; i++) {
            offset += node.input(i).size();
        }
        return Algebra.times(
                adjoint,
                Gather.range(node.input(last), offset, node.input(input).shape()));
    }
}
