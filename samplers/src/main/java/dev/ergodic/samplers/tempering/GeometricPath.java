package dev.ergodic.samplers.tempering;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.TemperingPath;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;

/** The path q^(1−β)·γ^β from a reference q to a density γ, on the support of q. */
final class GeometricPath<D extends LogDensity> implements TemperingPath<D> {
    private final D density;
    private final Reference reference;
    private final double[] targetGradient;

    GeometricPath(D density, Reference reference) {
        this.density = density;
        this.reference = reference;
        targetGradient = new double[density.dimension()];
    }

    @Override
    @SuppressWarnings("unchecked") // Tempered's overloads promise a gradient only where both ends have one.
    public D at(double beta) {
        return (D)
                (density instanceof GradientLogDensity && reference instanceof GradientLogDensity
                        ? new DifferentiableBlend(beta)
                        : new Blend(beta));
    }

    @Override
    public double logLikelihood(double[] x) {
        double logReference = reference.logDensity(x);
        return logReference == Double.NEGATIVE_INFINITY ? logReference : density.logDensity(x) - logReference;
    }

    @Override
    public Optional<String> referenceDefect() {
        return Optional.empty();
    }

    @Override
    public void drawReference(UniformRandomProvider random, double[] x) {
        reference.draw(random, x);
    }

    private class Blend implements LogDensity {
        final double beta;

        Blend(double beta) {
            this.beta = beta;
        }

        @Override
        public int dimension() {
            return targetGradient.length;
        }

        @Override
        public double logDensity(double[] x) {
            double logReference = reference.logDensity(x);
            return onlyReference(logReference) ? logReference : blend(logReference, density.logDensity(x));
        }

        boolean onlyReference(double logReference) {
            return beta == 0 || logReference == Double.NEGATIVE_INFINITY;
        }

        double blend(double ofReference, double ofTarget) {
            return (1 - beta) * ofReference + beta * ofTarget;
        }
    }

    private final class DifferentiableBlend extends Blend implements GradientLogDensity {
        DifferentiableBlend(double beta) {
            super(beta);
        }

        @Override
        public double logDensityAndGradient(double[] x, double[] gradient) {
            double logReference = ((GradientLogDensity) reference).logDensityAndGradient(x, gradient);
            if (onlyReference(logReference)) {
                return logReference;
            }
            double logTarget = ((GradientLogDensity) density).logDensityAndGradient(x, targetGradient);
            for (int i = 0; i < gradient.length; i++) {
                gradient[i] = blend(gradient[i], targetGradient[i]);
            }
            return blend(logReference, logTarget);
        }
    }
}
