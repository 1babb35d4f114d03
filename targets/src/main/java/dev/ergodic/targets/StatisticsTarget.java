package dev.ergodic.targets;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Target;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;

/** A known target that reports its test statistics, so that any method's result estimates them. */
record StatisticsTarget<T extends LogDensity>(KnownTarget<T> known) implements Target<T> {
    @Override
    public T evaluator() {
        return known.evaluator();
    }

    @Override
    public int dimension() {
        return known.dimension();
    }

    @Override
    public List<String> names() {
        return known.statistics().stream().map(TestStatistic::name).toList();
    }

    @Override
    public String coordinateName(int coordinate) {
        return known.coordinateName(coordinate);
    }

    @Override
    public Reporter reporter() {
        List<TestStatistic> statistics = known.statistics();
        return (position, values) -> {
            for (int i = 0; i < values.length; i++) {
                values[i] = statistics.get(i).at(position);
            }
        };
    }

    @Override
    public void proposeStart(UniformRandomProvider random, double[] position) {
        known.proposeStart(random, position);
    }

    @Override
    public boolean gradientIsTrusted() {
        return known.gradientIsTrusted();
    }
}
