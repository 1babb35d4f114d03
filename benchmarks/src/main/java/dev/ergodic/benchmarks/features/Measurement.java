package dev.ergodic.benchmarks.features;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.function.LongSupplier;

/** A feature's times at its usual size and at ten times that. Without a size to choose, the two are the same. */
public record Measurement(Feature feature, Timing usual, Timing large) {
    private static final Duration WARM_UP = Duration.ofMillis(80);
    private static final Duration TIMING = Duration.ofMillis(40);
    private static final int MOST_ROUNDS = 4;
    private static final int IDLE_COMPILER_MILLIS = 10;
    /** A longer task is compiled early in its first run. */
    private static final int SELF_WARMING_MILLIS = 150;
    /** Room for noise, and for the slower cache that a larger job falls into. */
    private static final double SLACK = 1.3;

    /** Times a feature, and again if it was still being compiled or seems to grow too fast: noise only adds time. */
    public static Measurement of(Feature feature, LongSupplier clock) throws IOException {
        Feature.Task small = feature.setup().prepare(feature.size());
        Timing warmUp = Timing.of(small, clock, WARM_UP);
        if (feature.growth() == Growth.NONE) {
            return new Measurement(feature, warmUp, warmUp);
        }
        Feature.Task tenfold = feature.setup().prepare(10 * feature.size());
        Timing usual = warmUp;
        Timing large = new Timing(Double.POSITIVE_INFINITY, 0);
        for (int round = 1; ; round++) {
            long compiledBefore = compilerMillis();
            // The larger size goes first, so that it also warms the JVM up for the shorter timing.
            large = large.least(Timing.of(tenfold, clock, TIMING));
            usual = usual.least(Timing.of(small, clock, TIMING));
            Measurement found = new Measurement(feature, usual, large);
            boolean warming =
                    large.millis() < SELF_WARMING_MILLIS && compilerMillis() - compiledBefore > IDLE_COMPILER_MILLIS;
            if (round == MOST_ROUNDS || !(warming || found.growsTooFast())) {
                return found;
            }
        }
    }

    private static long compilerMillis() {
        return ManagementFactory.getCompilationMXBean().getTotalCompilationTime();
    }

    double ratio() {
        return large.millis() / usual.millis();
    }

    /** Returns the ratio that the job itself justifies. */
    double neededRatio() {
        double evaluations = usual.evaluations() == 0 ? 1 : (double) large.evaluations() / usual.evaluations();
        return feature.growth().ratio(feature.size(), Math.max(1, evaluations));
    }

    boolean growsTooFast() {
        return ratio() > SLACK * neededRatio();
    }
}
