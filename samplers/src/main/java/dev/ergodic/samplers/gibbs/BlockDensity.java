package dev.ergodic.samplers.gibbs;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import java.util.Arrays;

/** A density as a function of some coordinates, with the others held where the sweep has them. */
class BlockDensity implements LogDensity {
    final int[] coordinates;
    final Workspace workspace;
    private final LogDensity whole;

    /** The sweep's position and full-sized scratch, which all the blocks of a chain share. */
    static final class Workspace {
        private final double[] x;
        private final double[] vector;
        private double[][] matrix = new double[0][];

        Workspace(double[] x) {
            this.x = x;
            vector = new double[x.length];
        }

        /** Made on first use, since few kernels need a Hessian. */
        private double[][] matrix() {
            if (matrix.length == 0) {
                matrix = new double[x.length][x.length];
            }
            return matrix;
        }
    }

    private BlockDensity(LogDensity whole, int[] coordinates, Workspace workspace) {
        this.whole = whole;
        this.coordinates = coordinates;
        this.workspace = workspace;
    }

    static BlockDensity of(LogDensity whole, int[] coordinates, Workspace workspace) {
        return whole instanceof GradientLogDensity differentiable
                ? new Differentiable(differentiable, coordinates, workspace)
                : new BlockDensity(whole, coordinates, workspace);
    }

    @Override
    public int dimension() {
        return coordinates.length;
    }

    @Override
    public double logDensity(double[] block) {
        return whole.logDensity(scatter(block));
    }

    /** Writes the block into the sweep's position, and returns that. */
    final double[] scatter(double[] block) {
        for (int i = 0; i < coordinates.length; i++) {
            workspace.x[coordinates[i]] = block[i];
        }
        return workspace.x;
    }

    final void gather(double[] full, double[] block) {
        for (int i = 0; i < coordinates.length; i++) {
            block[i] = full[coordinates[i]];
        }
    }

    /** Has every further ability. The sweep's type ensures that only the whole density's own are called. */
    private static final class Differentiable extends BlockDensity
            implements ThirdOrderLogDensity, MinibatchLogDensity {
        private final GradientLogDensity differentiable;

        Differentiable(GradientLogDensity whole, int[] coordinates, Workspace workspace) {
            super(whole, coordinates, workspace);
            differentiable = whole;
        }

        @Override
        public double logDensityAndGradient(double[] block, double[] gradient) {
            double value = differentiable.logDensityAndGradient(scatter(block), workspace.vector);
            gather(workspace.vector, gradient);
            return value;
        }

        @Override
        public void requireHessian() {
            ((HessianLogDensity) differentiable).requireHessian();
        }

        @Override
        public double logDensityAndHessian(double[] block, double[] gradient, double[][] hessian) {
            double[][] full = workspace.matrix();
            double value =
                    ((HessianLogDensity) differentiable).logDensityAndHessian(scatter(block), workspace.vector, full);
            gather(workspace.vector, gradient);
            for (int i = 0; i < coordinates.length; i++) {
                gather(full[coordinates[i]], hessian[i]);
            }
            return value;
        }

        @Override
        public void contractThirdDerivatives(double[] block, double[][] weights, double[] result) {
            double[][] full = workspace.matrix();
            for (double[] row : full) {
                Arrays.fill(row, 0);
            }
            for (int i = 0; i < coordinates.length; i++) {
                for (int j = 0; j < coordinates.length; j++) {
                    full[coordinates[i]][coordinates[j]] = weights[i][j];
                }
            }
            ((ThirdOrderLogDensity) differentiable).contractThirdDerivatives(scatter(block), full, workspace.vector);
            gather(workspace.vector, result);
        }

        @Override
        public int rowCount() {
            return ((MinibatchLogDensity) differentiable).rowCount();
        }

        @Override
        public void minibatchGradient(double[] block, int[] rows, double[] gradient) {
            ((MinibatchLogDensity) differentiable).minibatchGradient(scatter(block), rows, workspace.vector);
            gather(workspace.vector, gradient);
        }
    }
}
