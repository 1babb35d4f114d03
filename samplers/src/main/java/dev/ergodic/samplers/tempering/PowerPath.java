package dev.ergodic.samplers.tempering;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;

/** The powers γ^β of a density: a path whose reference is flat. */
record PowerPath<D extends LogDensity>(D density) implements TemperingPath<D> {
    private static final String NO_REFERENCE =
            "the density has no reference: give it one with Tempered.of(density, reference)";

    @Override
    @SuppressWarnings("unchecked") // A power has every derivative, and the types let only real ones be asked for.
    public D at(double beta) {
        return beta == 1 ? density : (D) new Power(density, beta);
    }

    @Override
    public double logLikelihood(double[] x) {
        return density.logDensity(x);
    }

    @Override
    public Optional<String> referenceDefect() {
        return Optional.of(NO_REFERENCE);
    }

    @Override
    public void drawReference(UniformRandomProvider random, double[] x) {
        throw new IllegalStateException(NO_REFERENCE);
    }

    private record Power(LogDensity base, double beta) implements ThirdOrderLogDensity {
        @Override
        public int dimension() {
            return base.dimension();
        }

        @Override
        public double logDensity(double[] x) {
            return beta == 0 ? 0 : beta * base.logDensity(x);
        }

        @Override
        public double logDensityAndGradient(double[] x, double[] gradient) {
            double value = ((GradientLogDensity) base).logDensityAndGradient(x, gradient);
            scale(gradient);
            return beta == 0 ? 0 : beta * value;
        }

        @Override
        public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
            double value = ((HessianLogDensity) base).logDensityAndHessian(x, gradient, hessian);
            scale(gradient);
            for (double[] row : hessian) {
                scale(row);
            }
            return beta == 0 ? 0 : beta * value;
        }

        @Override
        public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
            ((ThirdOrderLogDensity) base).contractThirdDerivatives(x, weights, result);
            scale(result);
        }

        private void scale(double[] values) {
            for (int i = 0; i < values.length; i++) {
                values[i] *= beta;
            }
        }
    }
}
