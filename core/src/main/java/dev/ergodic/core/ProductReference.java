package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.ContinuousDistribution;
import org.apache.commons.statistics.distribution.DiscreteDistribution;
import org.apache.commons.statistics.distribution.UniformContinuousDistribution;

/** Independent coordinates, each with a Commons Statistics distribution. */
final class ProductReference implements CubeReference {
    record Coordinate(
            DoubleUnaryOperator logDensity,
            DoubleUnaryOperator quantile,
            ToDoubleFunction<UniformRandomProvider> draw) {}

    private final Coordinate[] coordinates;

    ProductReference(List<Coordinate> coordinates) {
        Require.atLeast("the number of distributions", coordinates.size(), 1);
        this.coordinates = coordinates.toArray(Coordinate[]::new);
    }

    // A sampler is made for each draw: one that was kept would tie the law to a generator, and might cache a variate.
    static Coordinate coordinate(ContinuousDistribution law) {
        return new Coordinate(
                law::logDensity,
                law::inverseCumulativeProbability,
                random -> law.createSampler(random).sample());
    }

    static Coordinate coordinate(DiscreteDistribution law) {
        return new Coordinate(
                x -> x == (int) x ? law.logProbability((int) x) : Double.NEGATIVE_INFINITY,
                law::inverseCumulativeProbability,
                random -> law.createSampler(random).sample());
    }

    static ProductReference uniform(double[] lower, double[] upper) {
        Require.that(
                lower.length == upper.length, "the box has %d lower and %d upper bounds", lower.length, upper.length);
        List<Coordinate> sides = new ArrayList<>();
        for (int i = 0; i < lower.length; i++) {
            Require.that(
                    lower[i] < upper[i] && Double.isFinite(upper[i] - lower[i]),
                    "side %d of the box must have finite bounds in rising order, but runs from %s to %s",
                    i,
                    lower[i],
                    upper[i]);
            sides.add(coordinate(UniformContinuousDistribution.of(lower[i], upper[i])));
        }
        return new ProductReference(sides);
    }

    @Override
    public int dimension() {
        return coordinates.length;
    }

    @Override
    public double logDensity(double[] x) {
        double sum = 0;
        for (int i = 0; i < coordinates.length; i++) {
            sum += coordinates[i].logDensity().applyAsDouble(x[i]);
        }
        return sum;
    }

    @Override
    public void draw(UniformRandomProvider random, double[] x) {
        for (int i = 0; i < coordinates.length; i++) {
            x[i] = coordinates[i].draw().applyAsDouble(random);
        }
    }

    @Override
    public void fromUnitCube(double[] u, double[] x) {
        for (int i = 0; i < coordinates.length; i++) {
            x[i] = coordinates[i].quantile().applyAsDouble(u[i]);
        }
    }
}
