package dev.ergodic.samplers.tempering;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;
import java.util.Arrays;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The path q^(1−β)·γ^β from a reference q to a density γ, on the support of q. With no reference, q is 1. */
final class GeometricPath<D extends LogDensity> implements TemperingPath<D> {
    private static final String NO_REFERENCE =
            "the density has no reference: give it one with Tempered.of(density, reference)";

    private final D density;
    private final @Nullable Reference reference;
    private final double[] targetVector;
    private double[][] targetMatrix = {};

    GeometricPath(D density, @Nullable Reference reference) {
        this.density = density;
        this.reference = reference;
        targetVector = new double[density.dimension()];
    }

    @Override
    @SuppressWarnings("unchecked") // Tempered's overloads promise a derivative only where both ends have it.
    public D at(double beta) {
        boolean differentiable =
                density instanceof GradientLogDensity && (reference == null || reference instanceof GradientLogDensity);
        return (D) (differentiable ? new DifferentiableBlend(beta) : new Blend(beta));
    }

    @Override
    public double logLikelihood(double[] x) {
        double logReference = logReference(x);
        return logReference == Double.NEGATIVE_INFINITY ? logReference : density.logDensity(x) - logReference;
    }

    @Override
    public Optional<String> referenceDefect() {
        return reference == null ? Optional.of(NO_REFERENCE) : Optional.empty();
    }

    @Override
    public void drawReference(UniformRandomProvider random, double[] x) {
        if (reference == null) {
            throw new IllegalStateException(NO_REFERENCE);
        }
        reference.draw(random, x);
    }

    private double logReference(double[] x) {
        return reference == null ? 0 : reference.logDensity(x);
    }

    private class Blend implements LogDensity {
        final double beta;

        Blend(double beta) {
            this.beta = beta;
        }

        @Override
        public int dimension() {
            return targetVector.length;
        }

        @Override
        public double logDensity(double[] x) {
            double logReference = logReference(x);
            return onlyReference(logReference) ? logReference : blend(logReference, density.logDensity(x));
        }

        boolean onlyReference(double logReference) {
            return beta == 0 || logReference == Double.NEGATIVE_INFINITY;
        }

        double blend(double ofReference, double ofTarget) {
            return (1 - beta) * ofReference + beta * ofTarget;
        }
    }

    private final class DifferentiableBlend extends Blend implements ThirdOrderLogDensity {
        DifferentiableBlend(double beta) {
            super(beta);
        }

        @Override
        public double logDensityAndGradient(double[] x, double[] gradient) {
            Arrays.fill(gradient, 0);
            double logReference =
                    reference == null ? 0 : ((GradientLogDensity) reference).logDensityAndGradient(x, gradient);
            if (onlyReference(logReference)) {
                return logReference;
            }
            double logTarget = ((GradientLogDensity) density).logDensityAndGradient(x, targetVector);
            blendInto(gradient, targetVector);
            return blend(logReference, logTarget);
        }

        @Override
        public void requireHessian() {
            ((HessianLogDensity) density).requireHessian();
        }

        @Override
        public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
            Arrays.fill(gradient, 0);
            for (double[] row : hessian) {
                Arrays.fill(row, 0);
            }
            double logReference =
                    reference == null ? 0 : ((HessianLogDensity) reference).logDensityAndHessian(x, gradient, hessian);
            if (onlyReference(logReference)) {
                return logReference;
            }
            if (targetMatrix.length == 0) {
                targetMatrix = new double[x.length][x.length];
            }
            double logTarget = ((HessianLogDensity) density).logDensityAndHessian(x, targetVector, targetMatrix);
            blendInto(gradient, targetVector);
            for (int i = 0; i < hessian.length; i++) {
                blendInto(hessian[i], targetMatrix[i]);
            }
            return blend(logReference, logTarget);
        }

        @Override
        public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
            Arrays.fill(result, 0);
            if (reference != null) {
                ((ThirdOrderLogDensity) reference).contractThirdDerivatives(x, weights, result);
            }
            if (beta > 0) {
                ((ThirdOrderLogDensity) density).contractThirdDerivatives(x, weights, targetVector);
                blendInto(result, targetVector);
            }
        }

        private void blendInto(double[] ofReference, double[] ofTarget) {
            for (int i = 0; i < ofReference.length; i++) {
                ofReference[i] = blend(ofReference[i], ofTarget[i]);
            }
        }
    }
}
