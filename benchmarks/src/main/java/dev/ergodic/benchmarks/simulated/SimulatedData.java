package dev.ergodic.benchmarks.simulated;

import java.util.Arrays;
import java.util.StringJoiner;
import java.util.stream.DoubleStream;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.rng.core.source64.L64X128Mix;
import org.apache.commons.rng.sampling.distribution.PoissonSampler;
import org.apache.commons.rng.sampling.distribution.ZigguratSampler;

/** The randomness of one simulation, and the data file that it fills. */
final class SimulatedData {
    final UniformRandomProvider random = new L64X128Mix(new long[] {1});

    private final StringJoiner json = new StringJoiner(",\n", "{", "}\n");

    double normal(double mean, double sd) {
        return mean + sd * ZigguratSampler.NormalizedGaussian.of(random).sample();
    }

    double[] normals(int count, double mean, double sd) {
        return DoubleStream.generate(() -> normal(mean, sd)).limit(count).toArray();
    }

    int poisson(double mean) {
        return PoissonSampler.of(random, mean).sample();
    }

    /** Adds a number, or an array of any rank. */
    SimulatedData put(String name, Object value) {
        String wrapped = Arrays.deepToString(new Object[] {value});
        json.add('"' + name + "\": " + wrapped.substring(1, wrapped.length() - 1));
        return this;
    }

    /** Adds indices, which Stan counts from 1. */
    SimulatedData putIndices(String name, int[] indices) {
        return put(name, Arrays.stream(indices).map(index -> index + 1).toArray());
    }

    String json() {
        return json.toString();
    }
}
