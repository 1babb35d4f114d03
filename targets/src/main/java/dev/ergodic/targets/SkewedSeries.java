package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** An autoregression whose innovations have the skew-logistic distribution function σ(e)⁴. */
record SkewedSeries(int dimension) implements ThirdOrderLogDensity {
    private static final double SHAPE = 4;
    private static final double MEMORY = 0.5;
    // ψ(4) − ψ(1) and ψ′(4) + ψ′(1).
    private static final double NOISE_MEAN = 1 + 1.0 / 2 + 1.0 / 3;
    private static final double NOISE_VARIANCE = Math.PI * Math.PI / 3 - (1 + 1.0 / 4 + 1.0 / 9);
    private static final double LOG_SHAPE = Math.log(SHAPE);
    private static final double LARGE = 1e300;

    static KnownTarget<ThirdOrderLogDensity> target(int dimension) {
        SkewedSeries density = new SkewedSeries(dimension);
        KnownTarget.Builder<ThirdOrderLogDensity> builder =
                KnownTarget.builder("skewed(" + dimension + ")", () -> density, (random, x) -> {
                    double previous = 0;
                    for (int i = 0; i < dimension; i++) {
                        previous = MEMORY * previous - Math.log(Math.expm1(Variates.exponential(random) / SHAPE));
                        x[i] = previous;
                    }
                });
        WhiteNoise.Noise negative = (x, i) -> noise(x, i) < 0 ? 1 : 0;
        return WhiteNoise.describe(builder, dimension, SkewedSeries::noise, NOISE_MEAN, NOISE_VARIANCE)
                .statistic("share of e < 0", Math.pow(0.5, SHAPE), x -> WhiteNoise.average(negative, x, dimension))
                .moments(
                        i -> NOISE_MEAN * geometricSum(MEMORY, i),
                        (i, j) -> NOISE_VARIANCE
                                * geometricSum(MEMORY * MEMORY, Math.min(i, j))
                                * Math.pow(MEMORY, Math.abs(i - j)))
                .logZ(0)
                .window(new PlotWindow(-3, 9, -3, 9))
                .buildTrusted();
    }

    private static double geometricSum(double ratio, int lastPower) {
        return (1 - Math.pow(ratio, lastPower + 1)) / (1 - ratio);
    }

    private static double noise(double[] x, int i) {
        return i == 0 ? x[0] : x[i] - MEMORY * x[i - 1];
    }

    @Override
    public double logDensity(double[] x) {
        return evaluate(x, null);
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        return evaluate(x, gradient);
    }

    private double evaluate(double[] x, double @Nullable [] gradient) {
        double sum = dimension * LOG_SHAPE;
        // One logarithm of a product serves for hundreds of terms log(1 + tail).
        double product = 1;
        for (int i = 0; i < dimension; i++) {
            double e = noise(x, i);
            double size = Math.abs(e);
            double tail = Math.exp(-size);
            sum += 0.5 * ((SHAPE - 1) * e - (SHAPE + 1) * size);
            product *= 1 + tail;
            if (product > LARGE) {
                sum -= (SHAPE + 1) * Math.log(product);
                product = 1;
            }
            if (gradient != null) {
                double slope = 0.5 * (SHAPE - 1 - (SHAPE + 1) * Math.copySign((1 - tail) / (1 + tail), e));
                gradient[i] = slope;
                if (i > 0) {
                    gradient[i - 1] -= MEMORY * slope;
                }
            }
        }
        return sum - (SHAPE + 1) * Math.log(product);
    }

    @Override
    public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        for (int i = 0; i < dimension; i++) {
            double sigmoid = 1 / (1 + Math.exp(-noise(x, i)));
            double curvature = -(SHAPE + 1) * sigmoid * (1 - sigmoid);
            Arrays.fill(hessian[i], 0);
            hessian[i][i] = curvature;
            if (i > 0) {
                hessian[i - 1][i - 1] += MEMORY * MEMORY * curvature;
                hessian[i][i - 1] = -MEMORY * curvature;
                hessian[i - 1][i] = -MEMORY * curvature;
            }
        }
        return evaluate(x, gradient);
    }

    @Override
    public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        for (int i = 0; i < dimension; i++) {
            double sigmoid = 1 / (1 + Math.exp(-noise(x, i)));
            double third = -(SHAPE + 1) * sigmoid * (1 - sigmoid) * (1 - 2 * sigmoid);
            if (i == 0) {
                result[0] = third * weights[0][0];
            } else {
                result[i] = third * (weights[i][i] + MEMORY * (MEMORY * weights[i - 1][i - 1] - 2 * weights[i][i - 1]));
                result[i - 1] -= MEMORY * result[i];
            }
        }
    }
}
