package dev.ergodic.model;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.expr.Loops;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Statements that are simulated together. One with a distribution is drawn from it; any other is evaluated. */
final class SimulationStep {
    private final List<Observation> statements;
    private final Evaluation evaluation;
    private final long[] keys;

    SimulationStep(Map<Node, Integer> layout, List<Observation> statements) {
        this(layout, statements, resultsOf(statements));
    }

    /** Takes nodes with the values of {@link #resultsOf}. */
    SimulationStep(Map<Node, Integer> layout, List<Observation> statements, List<Node> results) {
        this.statements = statements;
        evaluation = new Evaluation(layout, results);
        keys = statements.stream().mapToLong(SimulationStep::keyOf).toArray();
    }

    static long keyOf(Observation statement) {
        long key = 0;
        for (int i = 0; i < statement.name().length(); i++) {
            key = KeyedRandom.mix(key + statement.name().charAt(i));
        }
        return key;
    }

    /** Returns what must be computed: a value, or else each argument and whether it is valid. */
    static List<Node> resultsOf(List<Observation> statements) {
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
        return results;
    }

    List<Node> variables() {
        return evaluation.variables();
    }

    /** Returns the step with its arrays, for one thread at a time. */
    Bound bind() {
        return new Bound();
    }

    final class Bound {
        private final Evaluation.Bound evaluated = evaluation.bind();
        private final Source[] sources = new Source[keys.length];

        private Bound() {
            Frame frame = evaluated.frame();
            int output = 0;
            for (int s = 0; s < sources.length; s++) {
                Observation statement = statements.get(s);
                Distribution law = statement.distribution();
                sources[s] = law == null
                        ? new Computed(frame.output(output))
                        : new Drawn(statement, law, keys[s], frame, output);
                output += law == null ? 1 : 2 * law.arguments().size();
            }
        }

        /** Writes the values end to end into {@code target}, from {@code offset} on. */
        void run(double[] state, KeyedRandom random, int draw, double[] target, int offset) {
            evaluated.run(state);
            int next = offset;
            for (Source source : sources) {
                double[] values = source.values(random, draw);
                Loops.copy(values, 0, target, next, values.length);
                next += values.length;
            }
        }
    }

    /** Gives the values of one statement, once the frame has run. */
    private interface Source {
        double[] values(KeyedRandom random, int draw);
    }

    private static final class Computed implements Source {
        private final double[] output;

        Computed(double[] output) {
            this.output = output;
        }

        @Override
        public double[] values(KeyedRandom random, int draw) {
            return output;
        }
    }

    private static final class Drawn implements Source {
        private final Observation statement;
        private final Distribution law;
        private final Family family;
        private final Shape shape;
        private final long nameKey;
        private final double[][] arguments;
        private final double[][] validity;
        private final double[] values;

        Drawn(Observation statement, Distribution law, long nameKey, Frame frame, int firstOutput) {
            this.statement = statement;
            this.law = law;
            this.nameKey = nameKey;
            family = law.family();
            shape = statement.value().shape();
            arguments = new double[law.arguments().size()][];
            validity = new double[arguments.length][];
            for (int k = 0; k < arguments.length; k++) {
                arguments[k] = frame.output(firstOutput + 2 * k);
                validity[k] = frame.output(firstOutput + 2 * k + 1);
            }
            values = new double[shape.size()];
        }

        @Override
        public double[] values(KeyedRandom random, int draw) {
            // Keyed by the arguments too, or predictions for two scenarios would share their noise.
            long key = nameKey;
            for (int k = 0; k < arguments.length; k++) {
                key = absorb(key, arguments[k]);
                if (validity[k][0] != 1 || Vectors.firstNonFinite(arguments[k]) >= 0) {
                    Family.Argument declared = family.arguments().get(k);
                    throw failure(
                            statement,
                            draw,
                            "the " + declared.name() + " of " + law + " must be " + declared.domain() + ", but is not");
                }
            }
            // A family may count on a fresh array.
            Arrays.fill(values, 0);
            try {
                family.drawAll(random.rekey(key, draw), shape, arguments, values);
            } catch (IllegalArgumentException | UnsupportedOperationException | IllegalStateException e) {
                throw failure(statement, draw, e);
            }
            return values;
        }
    }

    private static long absorb(long key, double[] values) {
        long hash = key;
        for (double value : values) {
            hash = Long.rotateLeft(hash, 7) + Double.doubleToRawLongBits(value);
        }
        return KeyedRandom.mix(hash);
    }

    static IllegalArgumentException failure(Observation statement, int draw, RuntimeException cause) {
        IllegalArgumentException failure = failure(statement, draw, String.valueOf(cause.getMessage()));
        failure.initCause(cause);
        return failure;
    }

    private static IllegalArgumentException failure(Observation statement, int draw, String why) {
        return new IllegalArgumentException(
                "\"" + statement.name() + "\" cannot be simulated at draw " + draw + ": " + why);
    }
}
