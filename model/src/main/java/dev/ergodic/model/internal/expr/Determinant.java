package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/** log |det A| or the sign of det A. The inputs are A and its {@link PivotedFactors#determinant}. */
public final class Determinant extends Operation {
    public static final Determinant LOGARITHM = new Determinant();
    public static final Determinant SIGN = new Determinant();

    private Determinant() {}

    public Node of(Node matrix) {
        Matrices.order("a determinant", matrix);
        return Node.of(this, matrix, PivotedFactors.determinant(matrix));
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        out[0] = in[1][this == LOGARITHM ? 0 : 1];
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        return this == SIGN || input == 1
                ? null
                : Algebra.times(adjoint, MatrixProduct.transpose(PivotedSolve.inverse(node.input(0))));
    }
}
