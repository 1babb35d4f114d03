package dev.ergodic.samplers.internal;

import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** The eigenvalues of a symmetric matrix, in no order, and its orthonormal eigenvectors as rows. */
public record Spectrum(double[] values, double[][] vectors) {
    /** Decomposes a symmetric matrix, unless it is not finite or the iteration fails. */
    public static Optional<Spectrum> of(double[][] symmetric) {
        int size = symmetric.length;
        DMatrixRMaj matrix = new DMatrixRMaj(symmetric);
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(size, true, true);
        if (Vectors.firstNonFinite(matrix.data) >= 0 || !eigen.decompose(matrix)) {
            return Optional.empty();
        }
        double[] values = new double[size];
        double[][] vectors = new double[size][];
        for (int k = 0; k < size; k++) {
            values[k] = eigen.getEigenvalue(k).real;
            vectors[k] = Objects.requireNonNull(eigen.getEigenVector(k)).data;
        }
        return Optional.of(new Spectrum(values, vectors));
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
