package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.internal.Require;
import java.util.Arrays;

/** A scaled and shifted AR(1) series. Its precision matrix is tridiagonal, so an evaluation costs O(d). */
final class CorrelatedGaussian implements ThirdOrderLogDensity {
    private final double[] means;
    private final double[] inverseSds;
    private final double correlation;
    private final double innovationPrecision;
    private final double constant;

    private CorrelatedGaussian(double[] means, double[] sds, double correlation) {
        this.means = means;
        this.correlation = correlation;
        inverseSds = Arrays.stream(sds).map(sd -> 1 / sd).toArray();
        innovationPrecision = 1 / (1 - correlation * correlation);
        constant = 0.5 * (sds.length - 1) * Math.log(innovationPrecision)
                - 0.5 * sds.length * SphericalGaussian.LOG_TWO_PI
                - Arrays.stream(sds).map(Math::log).sum();
    }

    static KnownTarget<ThirdOrderLogDensity> target(String name, double[] means, double[] sds, double correlation) {
        int dimension = Require.atLeast("the number of sds", sds.length, 1);
        Require.that(means.length == dimension, "there are %d means but %d sds", means.length, dimension);
        Require.that(Math.abs(correlation) < 1, "correlation must lie between -1 and 1, but is %s", correlation);
        for (int i = 0; i < dimension; i++) {
            Require.positive("sds[" + i + "]", sds[i]);
            Require.that(Double.isFinite(means[i]), "means[%d] must be finite, but is %s", i, means[i]);
        }
        CorrelatedGaussian density = new CorrelatedGaussian(means, sds, correlation);
        double innovationSd = Math.sqrt(1 - correlation * correlation);
        KnownTarget.Builder<ThirdOrderLogDensity> builder = KnownTarget.builder(name, () -> density, (random, x) -> {
            double u = 0;
            for (int i = 0; i < dimension; i++) {
                u = correlation * u + (i == 0 ? 1 : innovationSd) * Variates.normal(random);
                x[i] = means[i] + sds[i] * u;
            }
        });
        WhiteNoise.Noise noise = (x, i) -> i == 0
                ? density.standardised(x, 0)
                : (density.standardised(x, i) - correlation * density.standardised(x, i - 1)) / innovationSd;
        WhiteNoise.Noise square = (x, i) -> density.standardised(x, i) * density.standardised(x, i);
        int y = Math.min(1, dimension - 1);
        return WhiteNoise.describe(builder, dimension, noise, 0, 1)
                .statistic("mean standardised x^2", 1, x -> WhiteNoise.average(square, x, dimension))
                .moments(i -> means[i], (i, j) -> sds[i] * sds[j] * Math.pow(correlation, Math.abs(i - j)))
                .logZ(0)
                .window(new PlotWindow(
                        means[0] - 3 * sds[0], means[0] + 3 * sds[0], means[y] - 3 * sds[y], means[y] + 3 * sds[y]))
                .buildTrusted();
    }

    private double standardised(double[] x, int i) {
        return (x[i] - means[i]) * inverseSds[i];
    }

    @Override
    public int dimension() {
        return means.length;
    }

    @Override
    public double logDensity(double[] x) {
        double first = standardised(x, 0);
        double previous = first;
        double squares = 0;
        for (int i = 1; i < means.length; i++) {
            double current = standardised(x, i);
            double innovation = current - correlation * previous;
            squares += innovation * innovation;
            previous = current;
        }
        return constant - 0.5 * (first * first + innovationPrecision * squares);
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        double previous = standardised(x, 0);
        double previousPull = previous;
        double squares = previous * previous;
        for (int i = 1; i < means.length; i++) {
            double current = standardised(x, i);
            double innovation = current - correlation * previous;
            double pull = innovationPrecision * innovation;
            squares += pull * innovation;
            gradient[i - 1] = (correlation * pull - previousPull) * inverseSds[i - 1];
            previous = current;
            previousPull = pull;
        }
        gradient[means.length - 1] = -previousPull * inverseSds[means.length - 1];
        return constant - 0.5 * squares;
    }

    @Override
    public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        for (double[] row : hessian) {
            Arrays.fill(row, 0);
        }
        hessian[0][0] = -inverseSds[0] * inverseSds[0];
        for (int i = 1; i < means.length; i++) {
            double before = correlation * inverseSds[i - 1];
            hessian[i][i] = -innovationPrecision * inverseSds[i] * inverseSds[i];
            hessian[i - 1][i - 1] -= innovationPrecision * before * before;
            hessian[i][i - 1] = innovationPrecision * before * inverseSds[i];
            hessian[i - 1][i] = hessian[i][i - 1];
        }
        return logDensityAndGradient(x, gradient);
    }

    @Override
    public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        Arrays.fill(result, 0);
    }
}
