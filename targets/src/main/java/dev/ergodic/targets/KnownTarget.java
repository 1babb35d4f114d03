package dev.ergodic.targets;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Simulator;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * A target with an exact sampler and true values to compare a method's answers with. It is immutable.
 *
 * <p>{@link Targets} has the built-in ones, and {@link #builder} describes your own.
 *
 * @param <T> what its evaluators can do
 */
public final class KnownTarget<T extends LogDensity> implements Target<T> {
    private final String name;
    private final int dimension;
    private final Supplier<? extends T> evaluators;
    private final Simulator sampler;
    private final List<TestStatistic> statistics;
    private final @Nullable Moments moments;
    private final OptionalDouble logZ;
    private final PlotWindow window;
    private final boolean trusted;
    private final boolean exactStarts;

    /** One element of a covariance matrix, which a large target need not store. */
    @FunctionalInterface
    public interface CovarianceFunction {
        /** Returns the covariance of coordinates {@code i} and {@code j}. */
        double of(int i, int j);
    }

    private record Moments(IntToDoubleFunction mean, CovarianceFunction covariance) {}

    private KnownTarget(Builder<T> builder) {
        name = builder.name;
        dimension = builder.evaluators.get().dimension();
        evaluators = builder.evaluators;
        sampler = builder.sampler;
        statistics = List.copyOf(builder.statistics);
        moments = builder.moments;
        logZ = builder.logZ;
        window = builder.window;
        trusted = builder.trusted;
        exactStarts = builder.exactStarts;
    }

    /**
     * Starts to describe a target. Evaluators from separate calls of the supplier may be used at the same time, and the
     * exact sampler must be thread-safe.
     */
    public static <T extends LogDensity> Builder<T> builder(
            String name, Supplier<? extends T> evaluators, Simulator sampler) {
        return new Builder<>(name, evaluators, sampler);
    }

    /** Returns a short name, such as {@code banana} or {@code gaussian(20)}. */
    public String name() {
        return name;
    }

    @Override
    public T evaluator() {
        return evaluators.get();
    }

    @Override
    public int dimension() {
        return dimension;
    }

    /** Overwrites {@code x} with an exact draw. */
    public void draw(UniformRandomProvider random, double[] x) {
        Require.that(x.length == dimension, "%s has dimension %d, but the array has %d", name, dimension, x.length);
        sampler.draw(random, x);
    }

    /** Returns independent exact draws, indexed {@code [draw][coordinate]}. */
    public double[][] draws(int count, long seed) {
        double[][] draws = new double[Require.atLeast("count", count, 0)][dimension];
        KeyedRandom random = new KeyedRandom(seed);
        for (double[] x : draws) {
            sampler.draw(random, x);
        }
        return draws;
    }

    /** Returns the true mean of a coordinate. */
    public double mean(int coordinate) {
        return moments().mean().applyAsDouble(Objects.checkIndex(coordinate, dimension));
    }

    /** Returns the true variance of a coordinate. */
    public double variance(int coordinate) {
        return covariance(coordinate, coordinate);
    }

    /** Returns the true covariance of two coordinates. */
    public double covariance(int i, int j) {
        return moments().covariance().of(Objects.checkIndex(i, dimension), Objects.checkIndex(j, dimension));
    }

    /** Returns the logarithm of the integral of the density, exactly as its evaluators compute it. */
    public double logZ() {
        return logZ.orElseThrow(() -> new IllegalStateException(name + " was built without a log Z"));
    }

    /** Returns the statistics that tell this target most sharply from a wrong answer. */
    public List<TestStatistic> statistics() {
        return statistics;
    }

    /** Returns the one of {@link #statistics()} that has the given name. */
    public TestStatistic statistic(String statisticName) {
        return statistics.stream()
                .filter(statistic -> statistic.name().equals(statisticName))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException(name + " has no statistic \"" + statisticName + "\", only "
                                + statistics.stream().map(TestStatistic::name).toList()));
    }

    /** Returns where to plot the target. */
    public PlotWindow window() {
        return window;
    }

    /** Returns the same target, but with every chain started from an exact draw. */
    public KnownTarget<T> startingFromExactDraws() {
        Builder<T> copy = new Builder<>(name, evaluators, sampler);
        copy.statistics.addAll(statistics);
        copy.moments = moments;
        copy.logZ = logZ;
        copy.window = window;
        copy.trusted = trusted;
        copy.exactStarts = true;
        return copy.build();
    }

    @Override
    public void proposeStart(UniformRandomProvider random, double[] position) {
        if (exactStarts) {
            sampler.draw(random, position);
        } else {
            Target.super.proposeStart(random, position);
        }
    }

    @Override
    public boolean gradientIsTrusted() {
        return trusted;
    }

    @Override
    public String toString() {
        return name;
    }

    private Moments moments() {
        if (moments == null) {
            throw new IllegalStateException(name + " was built without moments");
        }
        return moments;
    }

    /** Collects what is known about a target. All of it is optional. */
    public static final class Builder<T extends LogDensity> {
        private final String name;
        private final Supplier<? extends T> evaluators;
        private final Simulator sampler;
        private final List<TestStatistic> statistics = new ArrayList<>();
        private @Nullable Moments moments;
        private OptionalDouble logZ = OptionalDouble.empty();
        private PlotWindow window = PlotWindow.square(6);
        private boolean trusted;
        private boolean exactStarts;

        private Builder(String name, Supplier<? extends T> evaluators, Simulator sampler) {
            this.name = Objects.requireNonNull(name, "name");
            this.evaluators = Objects.requireNonNull(evaluators, "evaluators");
            this.sampler = Objects.requireNonNull(sampler, "sampler");
        }

        /** Adds a function of the position with its true mean. */
        public Builder<T> statistic(String statisticName, double mean, ToDoubleFunction<double[]> function) {
            Require.that(Double.isFinite(mean), "the mean of %s must be finite, but is %s", statisticName, mean);
            statistics.add(new TestStatistic(statisticName, mean, function));
            return this;
        }

        /** Adds an event with its true probability. */
        public Builder<T> probability(String eventName, double probability, Predicate<double[]> event) {
            return statistic(eventName, Require.fraction(eventName, probability), x -> event.test(x) ? 1 : 0);
        }

        /** Sets the true means and covariances. */
        public Builder<T> moments(IntToDoubleFunction mean, CovarianceFunction covariance) {
            moments = new Moments(mean, covariance);
            return this;
        }

        /** Sets the logarithm of the density's integral. */
        public Builder<T> logZ(double value) {
            logZ = OptionalDouble.of(value);
            return this;
        }

        /** Sets where to plot the target, in place of [−6, 6]². */
        public Builder<T> window(PlotWindow value) {
            window = value;
            return this;
        }

        /** Returns the target. */
        public KnownTarget<T> build() {
            return new KnownTarget<>(this);
        }

        /** Sets the moments of a target in the plane, and makes each of them a statistic. */
        Builder<T> planarMoments(double meanX, double meanY, double varX, double varY, double cov) {
            return moments(i -> i == 0 ? meanX : meanY, (i, j) -> i != j ? cov : i == 0 ? varX : varY)
                    .statistic("x", meanX, x -> x[0])
                    .statistic("y", meanY, x -> x[1])
                    .statistic("x^2", varX + meanX * meanX, x -> x[0] * x[0])
                    .statistic("y^2", varY + meanY * meanY, x -> x[1] * x[1])
                    .statistic("xy", cov + meanX * meanY, x -> x[0] * x[1]);
        }

        /** Returns a built-in target, whose derivatives our tests have checked. */
        KnownTarget<T> buildTrusted() {
            trusted = true;
            return build();
        }
    }
}
