package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/** A⁻¹B or A⁻ᵀB for any square matrix A. The inputs are A, B and the {@link PivotedFactors#triangles} of A. */
public final class PivotedSolve extends Operation {
    private static final PivotedSolve PLAIN = new PivotedSolve();
    private static final PivotedSolve TRANSPOSED = new PivotedSolve();

    private PivotedSolve() {}

    public static Node of(Node matrix, Node right) {
        Node[] system = {matrix, right};
        Matrices.solutionShape(system);
        return Node.of(PLAIN, Node.join(system, PivotedFactors.triangles(matrix)));
    }

    public static Node inverse(Node matrix) {
        return of(matrix, Matrices.identity(Matrices.order("an inverse", matrix)));
    }

    @Override
    public Shape shape(Node[] inputs) {
        return inputs[1].shape();
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        // A = PᵀLU and Aᵀ = UᵀLᵀP, so each is a lower triangle, a transposed one, and an exchange of rows.
        boolean plain = this == PLAIN;
        double[] permuted = new double[out.length];
        double[] half = new double[out.length];
        double[][] first = {plain ? in[2] : in[3], plain ? permuted : in[1]};
        double[][] second = {plain ? in[3] : in[2], half};
        Instruction down = TriangularSolve.LOWER.bind(node, first, half, new Instruction[2]);
        Instruction up = TriangularSolve.TRANSPOSED.bind(node, second, plain ? out : permuted, new Instruction[2]);
        double[] order = in[4];
        int width = node.shape().columns();
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                for (int i = 0; plain && i < order.length; i++) {
                    Loops.copy(in[1], width * (int) order[i], permuted, i * width, width);
                }
                down.run();
                up.run();
                for (int i = 0; !plain && i < order.length; i++) {
                    Loops.copy(permuted, i * width, out, width * (int) order[i], width);
                }
            }
        };
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (input > 1) {
            return null;
        }
        Node[] inputs = node.inputs();
        inputs[1] = adjoint;
        Node ofRight = Node.of(this == PLAIN ? TRANSPOSED : PLAIN, inputs);
        if (input == 1) {
            return ofRight;
        }
        return Algebra.negate(this == PLAIN ? MatrixProduct.outer(ofRight, node) : MatrixProduct.outer(node, ofRight));
    }
}
