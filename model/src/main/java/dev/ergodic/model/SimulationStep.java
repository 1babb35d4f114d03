package dev.ergodic.model;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Statements that are simulated together. One with a distribution is drawn from it; any other is evaluated. */
final class SimulationStep {
    private final List<Observation> statements;
    private final Evaluation evaluation;
    private final long[] keys;

    SimulationStep(Map<Node, Integer> layout, List<Observation> statements) {
        this.statements = statements;
        List<Node> results = new ArrayList<>();
        for (Observation statement : statements) {
            Distribution law = statement.distribution();
            if (law == null) {
                results.add(statement.value().node());
                continue;
            }
            for (int k = 0; k < law.arguments().size(); k++) {
                Expr valid = law.family().arguments().get(k).domain().contains(law.argument(k));
                results.add(law.argument(k).node());
                results.add(valid.sum().atLeast(valid.shape().size()).node());
            }
        }
        evaluation = new Evaluation(layout, results);
        keys = statements.stream()
                .mapToLong(statement ->
                        statement.name().chars().asLongStream().reduce(0, (a, b) -> KeyedRandom.mix(a + b)))
                .toArray();
    }

    List<Node> variables() {
        return evaluation.variables();
    }

    Evaluation.Bound bind() {
        return evaluation.bind();
    }

    /** Writes the values end to end into {@code target}, from {@code offset} on. */
    void run(Evaluation.Bound bound, double[] state, KeyedRandom random, int draw, double[] target, int offset) {
        Frame frame = bound.run(state);
        int output = 0;
        int next = offset;
        for (int s = 0; s < keys.length; s++) {
            Observation statement = statements.get(s);
            Distribution law = statement.distribution();
            double[] values;
            if (law == null) {
                values = frame.output(output++);
            } else {
                double[][] arguments = new double[law.family().arguments().size()][];
                // Keyed by the arguments too, or predictions for two scenarios would share their noise.
                long key = keys[s];
                for (int k = 0; k < arguments.length; k++) {
                    arguments[k] = frame.output(output++);
                    key = absorb(key, arguments[k]);
                    if (frame.output(output++)[0] != 1 || Vectors.firstNonFinite(arguments[k]) >= 0) {
                        Family.Argument declared = law.family().arguments().get(k);
                        throw failure(
                                statement,
                                draw,
                                "the " + declared.name() + " of " + law + " must be " + declared.domain()
                                        + ", but is not");
                    }
                }
                values = draw(statement, law, arguments, random.rekey(key, draw), draw);
            }
            System.arraycopy(values, 0, target, next, values.length);
            next += values.length;
        }
    }

    private static double[] draw(
            Observation statement, Distribution law, double[][] arguments, KeyedRandom random, int draw) {
        Shape shape = statement.value().shape();
        double[] values = new double[shape.size()];
        try {
            law.family().drawAll(random, shape, arguments, values);
        } catch (IllegalArgumentException | UnsupportedOperationException | IllegalStateException e) {
            IllegalArgumentException failure = failure(statement, draw, String.valueOf(e.getMessage()));
            failure.initCause(e);
            throw failure;
        }
        return values;
    }

    private static long absorb(long key, double[] values) {
        long hash = key;
        for (double value : values) {
            hash = Long.rotateLeft(hash, 7) + Double.doubleToRawLongBits(value);
        }
        return KeyedRandom.mix(hash);
    }

    private static IllegalArgumentException failure(Observation statement, int draw, String why) {
        return new IllegalArgumentException(
                "\"" + statement.name() + "\" cannot be simulated at draw " + draw + ": " + why);
    }
}
