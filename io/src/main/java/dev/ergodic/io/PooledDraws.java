package dev.ergodic.io;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Particles;
import dev.ergodic.core.Result;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.diagnostics.LogWeights;
import dev.ergodic.io.chart.Series;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The draws of any kind of result that has some, chain after chain.
 *
 * @param logWeights null if all draws count the same
 */
record PooledDraws(int chains, int count, Function<String, double[]> values, double @Nullable [] logWeights) {
    private static final int QUANTILES = 4000;

    static Optional<PooledDraws> of(Result result) {
        return Optional.ofNullable(
                switch (result) {
                    case Chains chains -> ofChains(chains.chainCount(), chains.drawCount(), chains::pooled);
                    // An ensemble as a whole is one Markov chain.
                    case Walkers walkers ->
                        ofChains(walkers.ensembleCount(), walkers.walkerCount() * walkers.drawCount(), walkers::pooled);
                    case WeightedDraws weighted ->
                        new PooledDraws(1, weighted.drawCount(), weighted::values, weighted.logWeights());
                    case Draws draws -> ofChains(1, draws.drawCount(), draws::values);
                    case Particles particles -> ofChains(1, particles.count(), particles::values);
                    default -> null;
                });
    }

    private static PooledDraws ofChains(int chains, int length, Function<String, double[]> values) {
        return new PooledDraws(chains, Math.multiplyExact(chains, length), values, null);
    }

    static PooledDraws require(Result result, String purpose) {
        return of(result)
                .orElseThrow(() -> new IllegalArgumentException(purpose + " needs draws, and " + result + " has none"));
    }

    /** The places of the divergent draws. */
    static int[] divergent(Chains chains) {
        double[] flags = chains.statistic(Statistic.DIVERGENT).stream()
                .flatMap(Arrays::stream)
                .flatMapToDouble(Arrays::stream)
                .toArray();
        return IntStream.range(0, flags.length).filter(i -> flags[i] > 0).toArray();
    }

    /** A kind of result that is not known here still has quantiles to stand in for its draws. */
    static Series histogram(Result result, String name) {
        return of(result)
                .map(draws -> Series.histogram("", draws.values.apply(name), draws.weights()))
                .orElseGet(() -> Series.histogram(
                        "",
                        result.summary()
                                .get(name)
                                .quantiles(IntStream.range(0, QUANTILES)
                                        .mapToDouble(i -> (i + 0.5) / QUANTILES)
                                        .toArray())));
    }

    /** Whether there is anything to draw: a run can end with no draws, or with none of any weight. */
    boolean hasMass() {
        return logWeights == null ? count > 0 : Arrays.stream(logWeights).anyMatch(Double::isFinite);
    }

    private double[] weights() {
        return hasMass()
                ? LogWeights.normalize(logWeights == null ? new double[count] : logWeights)
                : new double[count];
    }
}
