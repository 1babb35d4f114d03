package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.lu.LUDecompositionAlt_DDRM;
import org.ejml.dense.row.linsol.lu.LinearSolverLu_DDRM;
import org.jspecify.annotations.Nullable;

/** What the LU decomposition of any square matrix A gives: A⁻¹B, log |det A| and the sign of det A. */
public final class PivotedSolve extends Operation {
    public static final PivotedSolve SOLUTION = new PivotedSolve();
    public static final PivotedSolve LOG_DETERMINANT = new PivotedSolve();
    public static final PivotedSolve DETERMINANT_SIGN = new PivotedSolve();

    private PivotedSolve() {}

    public static Node inverse(Node matrix) {
        return Node.of(SOLUTION, matrix, Matrices.identity(Matrices.order("an inverse", matrix)));
    }

    @Override
    public Shape shape(Node[] inputs) {
        if (this == SOLUTION) {
            return Matrices.solutionShape(inputs);
        }
        Matrices.order("a determinant", inputs[0]);
        return Shape.SCALAR;
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        int n = node.input(0).shape().rows();
        DMatrixRMaj matrix = DMatrixRMaj.wrap(n, n, in[0]);
        LUDecompositionAlt_DDRM decomposition = new LUDecompositionAlt_DDRM();
        LinearSolverLu_DDRM solver = new LinearSolverLu_DDRM(decomposition);
        DMatrixRMaj right = DMatrixRMaj.wrap(node.shape().rows(), node.shape().columns(), in[in.length - 1]);
        DMatrixRMaj solution =
                DMatrixRMaj.wrap(node.shape().rows(), node.shape().columns(), out);
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                if (!solver.setA(matrix)) {
                    Arrays.fill(out, Double.NaN);
                } else if (node.operation() == SOLUTION) {
                    solver.solve(right, solution);
                } else {
                    out[0] = determinant(decomposition, n);
                }
            }
        };
    }

    private double determinant(LUDecompositionAlt_DDRM decomposition, int n) {
        double log = 0;
        double sign = 1;
        for (int i = 0; i < n; i++) {
            double pivot = decomposition.getLU().get(i, i);
            log += Math.log(Math.abs(pivot));
            sign *= decomposition.getIndx()[i] == i ? Math.signum(pivot) : -Math.signum(pivot);
        }
        return this == LOG_DETERMINANT ? log : sign;
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (this == DETERMINANT_SIGN) {
            return null;
        }
        Node transpose = MatrixProduct.transpose(node.input(0));
        if (this == LOG_DETERMINANT) {
            return Algebra.times(adjoint, inverse(transpose));
        }
        Node ofRight = Node.of(SOLUTION, transpose, adjoint);
        return input == 1 ? ofRight : Algebra.negate(MatrixProduct.outer(ofRight, node));
    }
}
