package dev.ergodic.samplers.internal;

import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQREigenHelper_DDRM;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQrAlgorithm_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.TridiagonalDecompositionHouseholder_DDRM;

/**
 * The eigenvalues and eigenvectors of a symmetric matrix. It joins EJML's stages itself, since EJML's own driver
 * allocates for each matrix.
 */
public final class Spectrum {
    private final double[] values;
    private final double[][] vectors;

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

    /** Makes room for matrices of one size. */
    public Spectrum(int size) {
        values = new double[size];
        vectors = new double[size][size];
        input = new DMatrixRMaj(size, size);
        basis = new DMatrixRMaj(size, size);
        offDiagonal = new double[size];
    }

    /** Decomposes a matrix, unless it is empty or not finite, or the iteration fails. */
    public static Optional<Spectrum> of(double[][] symmetric) {
        Spectrum spectrum = new Spectrum(symmetric.length);
        return symmetric.length > 0 && spectrum.decompose(symmetric) ? Optional.of(spectrum) : Optional.empty();
    }

    /** Overwrites the values and vectors. Returns false if the matrix is not finite or the iteration fails. */
    public boolean decompose(double[][] matrix) {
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

    /** Returns the eigenvalues themselves, in no order. */
    public double[] values() {
        return values;
    }

    /** Returns the orthonormal eigenvectors themselves, as rows. */
    public double[][] vectors() {
        return vectors;
    }

    public boolean positive() {
        return Arrays.stream(values).allMatch(value -> value > 0 && Double.isFinite(value));
    }

    /** Returns the matrix raised to a power. */
    public double[][] power(double exponent) {
        double[][] halves = new double[values.length][values.length];
        for (int k = 0; k < values.length; k++) {
            Vectors.addScaled(halves[k], Math.pow(values[k], exponent / 2), vectors[k]);
        }
        return Rows.transposeTimes(halves, halves);
    }
}
