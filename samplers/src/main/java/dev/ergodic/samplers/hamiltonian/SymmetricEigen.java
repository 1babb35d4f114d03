package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Vectors;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQREigenHelper_DDRM;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQrAlgorithm_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.TridiagonalDecompositionHouseholder_DDRM;

/** Decomposes symmetric matrices of one size. It joins EJML's stages itself, since EJML's own driver allocates. */
final class SymmetricEigen {
    /** The eigenvalues, in no order. */
    final double[] values;
    /** The orthonormal eigenvectors, as rows. */
    final double[][] vectors;

    private final TridiagonalDecompositionHouseholder_DDRM tridiagonal = new TridiagonalDecompositionHouseholder_DDRM();
    private final Shifts shifts = new Shifts();
    private final SymmetricQrAlgorithm_DDRM iteration = new SymmetricQrAlgorithm_DDRM(shifts);
    private final DMatrixRMaj input;
    private final DMatrixRMaj basis;
    private final double[] offDiagonal;

    /** A slow iteration takes a random shift. It must not depend on earlier matrices, or a resumed run would differ. */
    private static final class Shifts extends SymmetricQREigenHelper_DDRM {
        void restart() {
            rand.setSeed(0);
        }
    }

    SymmetricEigen(int size) {
        values = new double[size];
        vectors = new double[size][size];
        input = new DMatrixRMaj(size, size);
        basis = new DMatrixRMaj(size, size);
        offDiagonal = new double[size];
    }

    /** Returns false if the matrix is not finite or the iteration fails. */
    boolean decompose(double[][] matrix) {
        int size = values.length;
        for (int i = 0; i < size; i++) {
            System.arraycopy(matrix[i], 0, input.data, i * size, size);
        }
        if (Vectors.firstNonFinite(input.data) >= 0 || !tridiagonal.decompose(input)) {
            return false;
        }
        tridiagonal.getDiagonal(values, offDiagonal);
        shifts.init(values, offDiagonal, size);
        shifts.setQ(tridiagonal.getQ(basis, true));
        shifts.restart();
        // Given no arrays, it works on those above and keeps the basis; given them again, it would drop the basis.
        if (!iteration.process(size, null, null)) {
            return false;
        }
        for (int i = 0; i < size; i++) {
            System.arraycopy(basis.data, i * size, vectors[i], 0, size);
        }
        return true;
    }
}
