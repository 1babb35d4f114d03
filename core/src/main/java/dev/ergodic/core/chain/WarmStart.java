package dev.ergodic.core.chain;

import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * Shortens warm-up for chains that begin where an earlier fit ended. The earlier metric stands, since it came from more
 * draws than a short warm-up has, unless the new draws clearly contradict it.
 */
final class WarmStart implements MetricLearner {
    private static final int FEWEST_MOVES = 40;
    private static final double TOLERATED_FACTOR = 2;

    private final List<ChainEnd> ends;
    private final MetricLearner learner;

    private WarmStart(List<ChainEnd> ends, MetricLearner learner) {
        this.ends = ends;
        this.learner = learner;
    }

    /** Gives the chains the earlier tuning, as far as the sampler does not fix it, and returns their warm-up. */
    static Adaptation prepare(Warmup warmup, List<Chain> chains, List<ChainEnd> ends, OptionalInt length) {
        int steps = length.orElseGet(() -> new Adaptation(warmup, chains, length).length() / 2);
        for (int index = 0; index < chains.size(); index++) {
            ChainEnd end = ends.get(index % ends.size());
            if (warmup.tunesStepSize()) {
                chains.get(index).tuning().setStepSize(end.stepSize());
            }
            if (warmup.learner().isPresent()) {
                chains.get(index).tuning().setMetric(end.metric());
            }
        }
        Warmup cautious = warmup.learner()
                .map(learner -> warmup.metric(new WarmStart(ends, learner)))
                .orElse(warmup);
        return new Adaptation(cautious, chains, OptionalInt.of(steps));
    }

    @Override
    public Metric fit(Window window, Metric current) {
        boolean inherited = ends.stream().anyMatch(end -> sameScales(end.metric(), current));
        boolean stands = inherited && (window.moves() < FEWEST_MOVES || agree(window.scales(current), current));
        return stands ? current : learner.fit(window, current);
    }

    @Override
    public boolean needsDraws() {
        return learner.needsDraws();
    }

    private static boolean sameScales(Metric one, Metric other) {
        return IntStream.range(0, one.dimension()).allMatch(i -> one.scale(i) == other.scale(i));
    }

    private static boolean agree(double[] scales, Metric metric) {
        return IntStream.range(0, scales.length)
                .allMatch(i -> Math.abs(Math.log(scales[i] / metric.scale(i))) < Math.log(TOLERATED_FACTOR));
    }
}
