package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Archive;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** A position with the target's values there. A lambda's data cannot be hashed, but they show in these. */
public record Probe(double[] position, double[] values) {
    private static final int WANTED = 3;
    private static final int MOST_TRIES = 20;

    /** Returns a few probes at which the target is finite: none if it has no density, or none could be found. */
    public static List<Probe> find(Target<?> target, List<double[]> starts) {
        Object evaluator = target.evaluator();
        List<Probe> probes = new ArrayList<>();
        KeyedRandom random = new KeyedRandom(0);
        for (int i = 0; i < MOST_TRIES && probes.size() < WANTED && hasDensity(evaluator); i++) {
            double[] position = new double[target.dimension()];
            target.proposeStart(random, position);
            if (!starts.isEmpty()) {
                double[] start = starts.getFirst();
                double distance = i == 0 ? 0 : 1e-3;
                Arrays.setAll(
                        position, k -> start[k] * (1 + distance * position[k]) + distance * distance * position[k]);
            }
            double[] values = measure(target, evaluator, position);
            if (values.length > 0 && Double.isFinite(values[0])) {
                probes.add(new Probe(position, values));
            }
        }
        return probes;
    }

    /** Returns the largest relative gap between the saved values and the target's: infinite if they cannot be compared. */
    public double gap(Target<?> target, Object evaluator) {
        double[] now = measure(target, evaluator, position);
        double gap = now.length < values.length ? Double.POSITIVE_INFINITY : 0;
        for (int i = 0; i < Math.min(now.length, values.length); i++) {
            if (Double.compare(now[i], values[i]) != 0) {
                double relative = Math.abs(now[i] - values[i]) / (1 + Math.abs(values[i]));
                gap = Math.max(gap, Double.isNaN(relative) ? Double.POSITIVE_INFINITY : relative);
            }
        }
        return gap;
    }

    /** Saves the probes and returns them, or returns those that the archive restores. */
    public static List<Probe> carry(List<Probe> probes, Archive archive) {
        return archive.carryList(
                probes,
                new Probe(new double[0], new double[0]),
                probe -> new Probe(archive.carryAnyLength(probe.position), archive.carryAnyLength(probe.values)));
    }

    private static boolean hasDensity(Object evaluator) {
        return evaluator instanceof LogDensity || evaluator instanceof TemperingPath;
    }

    /** Returns the log density and then every variable, or nothing if the target throws. */
    private static double[] measure(Target<?> target, Object evaluator, double[] position) {
        try {
            double logDensity = evaluator instanceof LogDensity density
                    ? density.logDensity(position)
                    : ((TemperingPath<?>) evaluator).at(1).logDensity(position);
            double[] variables = new double[target.names().size()];
            target.reporter().report(position, variables);
            return DoubleStream.concat(DoubleStream.of(logDensity), Arrays.stream(variables))
                    .toArray();
        } catch (RuntimeException outsideItsDomain) {
            return new double[0];
        }
    }
}
