package dev.ergodic.samplers.particles;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;

/** The velocity field of a method. Positions, gradients and velocities are indexed by coordinate and particle. */
enum Repulsion {
    STEIN,
    SMOOTHED_DENSITY,
    BLOB,
    SMOOTHED_FUNCTIONS;

    private static final double RIDGE = 0.01;

    double[][] velocities(double[][] positions, double[][] gradients, GaussianKernel kernel) {
        int count = positions[0].length;
        double[] ones = new double[count];
        Arrays.fill(ones, 1);
        double[] densities = kernel.times(ones);
        double[] shares = Arrays.stream(densities).map(density -> 1 / density).toArray();
        double[][] pushes = kernel.pushes(positions, ones);
        double[][] extra = this == BLOB
                ? kernel.pushes(positions, shares)
                : this == SMOOTHED_FUNCTIONS ? solve(kernel, pushes) : pushes;
        double[][] velocities = new double[positions.length][count];
        for (int k = 0; k < positions.length; k++) {
            double[] pull = this == STEIN ? kernel.times(gradients[k]) : gradients[k];
            for (int i = 0; i < count; i++) {
                velocities[k][i] = switch (this) {
                    case STEIN -> (pull[i] + pushes[k][i]) / count;
                    case SMOOTHED_DENSITY -> pull[i] + pushes[k][i] * shares[i];
                    case BLOB -> pull[i] + pushes[k][i] * shares[i] + extra[k][i];
                    case SMOOTHED_FUNCTIONS -> pull[i] + extra[k][i];
                };
            }
        }
        return velocities;
    }

    private static double[][] solve(GaussianKernel kernel, double[][] pushes) {
        DMatrixRMaj matrix = new DMatrixRMaj(kernel.values());
        for (int i = 0; i < matrix.numRows; i++) {
            matrix.add(i, i, RIDGE);
        }
        DMatrixRMaj solution = new DMatrixRMaj(matrix.numRows, pushes.length);
        if (!CommonOps_DDRM.solveSPD(matrix, CommonOps_DDRM.transpose(new DMatrixRMaj(pushes), null), solution)) {
            throw new ArithmeticException("the particles' kernel matrix is not positive definite");
        }
        return CommonOps_DDRM.transpose(solution, null).get2DData();
    }
}
