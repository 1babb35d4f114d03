package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.Tuning;

/**
 * The SoftAbs metric G at one position: the Hessian with each curvature λ replaced by f(λ) = λ·coth(αλ), and the
 * Hamiltonian H = −log p + ½ log det G + ½ pᵀG⁻¹p that goes with it. All vectors are in whitened coordinates.
 */
final class SoftAbs {
    /** Below this |αλ| the closed forms lose digits, and series take over. */
    private static final double SERIES = 0.01;
    /** Above this |αλ|, coth is ±1 to the last bit. */
    private static final double SATURATED = 20;
    /** Curvatures this close, relative to their masses, count as equal. */
    private static final double COINCIDENT = 1e-6;

    final Curvature curvature;

    private final ThirdOrderLogDensity density;
    private final Tuning tuning;
    private final double alpha;
    private final double[] masses;
    private final double[] massSlopes;
    private final double[] components;
    private final double[] row;
    private final double[][] halfRotated;
    private final double[][] weights;

    SoftAbs(ThirdOrderLogDensity density, Tuning tuning, double alpha) {
        this.density = density;
        this.tuning = tuning;
        this.alpha = alpha;
        curvature = new Curvature(density, tuning);
        int dimension = density.dimension();
        masses = new double[dimension];
        massSlopes = new double[dimension];
        components = new double[dimension];
        row = new double[dimension];
        halfRotated = new double[dimension][dimension];
        weights = new double[dimension][dimension];
    }

    /** Evaluates the metric at the curvature's position. Returns false if it is not finite. */
    boolean evaluate() {
        if (!curvature.evaluate()) {
            return false;
        }
        for (int k = 0; k < masses.length; k++) {
            double t = alpha * curvature.values[k];
            double size = Math.abs(t);
            if (size < SERIES) {
                masses[k] = (1 + t * t * (1.0 / 3 - t * t / 45)) / alpha;
                massSlopes[k] = t * (2.0 / 3 - t * t * 4 / 45);
            } else {
                double excess = size > SATURATED ? 0 : 2 / (Math.exp(2 * size) - 1);
                masses[k] = size * (1 + excess) / alpha;
                massSlopes[k] = Math.copySign(1 + excess - size * excess * (2 + excess), t);
            }
        }
        return true;
    }

    /** Returns G⁻¹, in the target's units. */
    double[][] inverse() {
        return curvature.covariance(k -> 1 / masses[k]);
    }

    /** Returns ½ log det G. */
    double halfLogDeterminant() {
        double sum = 0;
        for (double mass : masses) {
            sum += Math.log(mass);
        }
        return sum / 2;
    }

    /** Sets {@code result} = G^(halves/2)·{@code vector}, for halves of 1, −1 or −2. */
    void power(int halves, double[] vector, double[] result) {
        curvature.project(vector, components);
        for (int k = 0; k < masses.length; k++) {
            double factor = halves == -2 ? masses[k] : Math.sqrt(masses[k]);
            components[k] = halves > 0 ? components[k] * factor : components[k] / factor;
        }
        curvature.combine(components, result);
    }

    /** Returns the length of a − b: under G if they are displacements, and under G⁻¹ if they are momenta. */
    double distance(double[] a, double[] b, boolean momenta) {
        for (int i = 0; i < row.length; i++) {
            row[i] = a[i] - b[i];
        }
        curvature.project(row, components);
        double sum = 0;
        for (int k = 0; k < masses.length; k++) {
            sum += components[k] * components[k] * (momenta ? 1 / masses[k] : masses[k]);
        }
        return Math.sqrt(sum);
    }

    /** Sets {@code force} = −∂H/∂x at this momentum, with one contraction of the third derivatives. */
    void force(double[] momentum, double[] force) {
        curvature.project(momentum, components);
        for (int k = 0; k < masses.length; k++) {
            components[k] /= masses[k];
        }
        for (int k = 0; k < masses.length; k++) {
            for (int l = 0; l < masses.length; l++) {
                row[l] = -dividedDifference(k, l) * components[k] * components[l];
            }
            row[k] += massSlopes[k] / masses[k];
            curvature.combine(row, halfRotated[k]);
        }
        for (int i = 0; i < masses.length; i++) {
            for (int k = 0; k < masses.length; k++) {
                row[k] = halfRotated[k][i];
            }
            curvature.combine(row, weights[i]);
        }
        curvature.unwhiten(weights);
        density.contractThirdDerivatives(curvature.position, weights, row);
        tuning.metric().whitenGradient(row, force);
        for (int i = 0; i < force.length; i++) {
            force[i] = curvature.whiteGradient[i] + force[i] / 2;
        }
    }

    private double dividedDifference(int k, int l) {
        double gap = curvature.values[k] - curvature.values[l];
        return Math.abs(gap) <= COINCIDENT * (masses[k] + masses[l])
                ? (massSlopes[k] + massSlopes[l]) / 2
                : (masses[k] - masses[l]) / gap;
    }
}
