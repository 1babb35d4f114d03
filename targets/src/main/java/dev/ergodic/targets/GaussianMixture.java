package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.NormalDistribution;

/** A weighted sum of spherical normal densities, computed by log-sum-exp so that it never underflows. */
final class GaussianMixture implements ThirdOrderLogDensity {
    private final Component[] components;
    private final double[] logPeaks;
    private final double[] shares;
    private final double[] meanGradient;
    private final double[] deviation;

    private record Component(double weight, double variance, double[] mean) {}

    private GaussianMixture(Component[] components) {
        this.components = components;
        int dimension = components[0].mean().length;
        logPeaks = Arrays.stream(components)
                .mapToDouble(c -> Math.log(c.weight()) - 0.5 * dimension * Math.log(2 * Math.PI * c.variance()))
                .toArray();
        shares = new double[components.length];
        meanGradient = new double[dimension];
        deviation = new double[dimension];
    }

    static KnownTarget<ThirdOrderLogDensity> multimodal() {
        return describe(
                        "multimodal",
                        new Component(1, 0.8, new double[] {-1.5, -1.5}),
                        new Component(1, 0.8, new double[] {1.5, 1.5}),
                        new Component(1, 0.5, new double[] {-2, 2}))
                .buildTrusted();
    }

    static KnownTarget<ThirdOrderLogDensity> twoModes(double centre, double sd) {
        Require.that(Double.isFinite(centre), "centre must be finite, but is %s", centre);
        double variance = Require.positive("sd", sd) * sd;
        return describe(
                        "twoModes(" + centre + ", " + sd + ")",
                        new Component(0.5, variance, new double[] {-centre}),
                        new Component(0.5, variance, new double[] {centre}))
                .window(PlotWindow.square(Math.abs(centre) + 4 * sd))
                .buildTrusted();
    }

    static KnownTarget<ThirdOrderLogDensity> unequalModes(int dimension) {
        Component heavy = new Component(0.8, 1, new double[dimension]);
        Component light = new Component(0.2, 0.64, new double[dimension]);
        heavy.mean()[0] = -5;
        light.mean()[0] = 5;
        return describe("unequalModes(" + dimension + ")", heavy, light)
                .window(PlotWindow.square(9))
                .buildTrusted();
    }

    private static KnownTarget.Builder<ThirdOrderLogDensity> describe(String name, Component... components) {
        int dimension = components[0].mean().length;
        double total = Arrays.stream(components).mapToDouble(Component::weight).sum();
        IntToDoubleFunction mean = i -> average(components, c -> c.mean()[i]);
        KnownTarget.CovarianceFunction product =
                (i, j) -> average(components, c -> c.mean()[i] * c.mean()[j] + (i == j ? c.variance() : 0));
        KnownTarget.Builder<ThirdOrderLogDensity> builder = KnownTarget.builder(
                name, () -> new GaussianMixture(components), (random, x) -> draw(components, total, random, x));
        for (int coordinate = 0; coordinate < Math.min(2, dimension); coordinate++) {
            int i = coordinate;
            String axis = i == 0 ? "x" : "y";
            double positive = average(
                    components,
                    c -> NormalDistribution.of(c.mean()[i], Math.sqrt(c.variance()))
                            .survivalProbability(0));
            builder.statistic(axis, mean.applyAsDouble(i), x -> x[i])
                    .statistic(axis + "^2", product.of(i, i), x -> x[i] * x[i])
                    .probability(axis + " > 0", positive, x -> x[i] > 0);
        }
        if (dimension > 1) {
            double squaredNorm = average(components, c -> Vectors.dot(c.mean(), c.mean()) + dimension * c.variance());
            builder.statistic("xy", product.of(0, 1), x -> x[0] * x[1])
                    .statistic("|x|^2/d", squaredNorm / dimension, x -> Vectors.dot(x, x) / dimension);
        }
        return builder.moments(mean, (i, j) -> product.of(i, j) - mean.applyAsDouble(i) * mean.applyAsDouble(j))
                .logZ(Math.log(total));
    }

    private static double average(Component[] components, ToDoubleFunction<Component> value) {
        double sum = 0;
        double total = 0;
        for (Component component : components) {
            sum += component.weight() * value.applyAsDouble(component);
            total += component.weight();
        }
        return sum / total;
    }

    private static void draw(Component[] components, double total, UniformRandomProvider random, double[] x) {
        double remaining = total * random.nextDouble();
        int k = 0;
        while (k < components.length - 1 && remaining >= components[k].weight()) {
            remaining -= components[k++].weight();
        }
        double sd = Math.sqrt(components[k].variance());
        for (int i = 0; i < x.length; i++) {
            x[i] = components[k].mean()[i] + sd * Variates.normal(random);
        }
    }

    @Override
    public int dimension() {
        return deviation.length;
    }

    /** Also leaves in {@code shares} each component's part of the density. */
    @Override
    public double logDensity(double[] x) {
        double largest = Double.NEGATIVE_INFINITY;
        for (int k = 0; k < shares.length; k++) {
            double[] mean = components[k].mean();
            double squares = 0;
            for (int i = 0; i < mean.length; i++) {
                squares += (x[i] - mean[i]) * (x[i] - mean[i]);
            }
            shares[k] = logPeaks[k] - 0.5 * squares / components[k].variance();
            largest = Math.max(largest, shares[k]);
        }
        double sum = 0;
        for (int k = 0; k < shares.length; k++) {
            shares[k] = shares[k] == largest ? 1 : Math.exp(shares[k] - largest);
            sum += shares[k];
        }
        for (int k = 0; k < shares.length; k++) {
            shares[k] /= sum;
        }
        return largest + Math.log(sum);
    }

    @Override
    public double logDensityAndGradient(double[] x, double[] gradient) {
        double value = logDensity(x);
        Arrays.fill(gradient, 0);
        for (int k = 0; k < shares.length; k++) {
            double[] mean = components[k].mean();
            double pull = shares[k] / components[k].variance();
            for (int i = 0; i < mean.length; i++) {
                gradient[i] += pull * (mean[i] - x[i]);
            }
        }
        return value;
    }

    @Override
    public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        double value = logDensityAndGradient(x, gradient);
        for (double[] row : hessian) {
            Arrays.fill(row, 0);
        }
        for (int k = 0; k < shares.length; k++) {
            setDeviation(components[k], x, gradient);
            for (int i = 0; i < deviation.length; i++) {
                for (int j = 0; j < deviation.length; j++) {
                    hessian[i][j] += shares[k] * (deviation[i] * deviation[j]);
                }
                hessian[i][i] -= shares[k] / components[k].variance();
            }
        }
        return value;
    }

    @Override
    public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        logDensityAndGradient(x, meanGradient);
        Arrays.fill(result, 0);
        // With d the deviation, a component adds share·((dᵀWd − tr W/variance)·d − 2Wd/variance).
        for (int k = 0; k < shares.length; k++) {
            setDeviation(components[k], x, meanGradient);
            double precision = 1 / components[k].variance();
            double along = 0;
            for (int i = 0; i < deviation.length; i++) {
                double weighted = Vectors.dot(weights[i], deviation);
                along += deviation[i] * weighted - precision * weights[i][i];
                result[i] -= 2 * shares[k] * precision * weighted;
            }
            Vectors.addScaled(result, shares[k] * along, deviation);
        }
    }

    /** Sets {@code deviation} to a component's gradient less the mixture's. */
    private void setDeviation(Component component, double[] x, double[] gradient) {
        for (int i = 0; i < deviation.length; i++) {
            deviation[i] = (component.mean()[i] - x[i]) / component.variance() - gradient[i];
        }
    }
}
