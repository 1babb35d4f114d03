package dev.ergodic.model;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.expr.Node;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * Draws one of the many scalars of a forecast. Like a {@link SimulationStep}, it keys each value by the seed, the draw,
 * the name and the arguments, but its generator takes no time to start and it checks the arguments as plain numbers.
 */
final class ScalarDraw implements PredictedSteps.Step {
    private final Observation value;
    private final Family family;
    private final Map<Node, Integer> layout;
    private final int offset;
    private final long nameKey;
    private final Argument[] arguments;
    private final List<Node> variables;
    /** Null if every argument is a constant or stands in the state. */
    private final @Nullable Evaluation evaluation;

    /** Where an argument stands in the state, or else -1 and its value; and the ends of its domain. */
    private record Argument(int place, double constant, double lower, double upper, boolean whole) {
        boolean isWellInside(double x) {
            return lower < x && x < upper && (!whole || x == Math.rint(x));
        }
    }

    /** Takes a value that {@link #suits}, and nodes with the values of its arguments. */
    ScalarDraw(Map<Node, Integer> layout, Observation value, List<Node> nodes) {
        this.value = value;
        this.layout = layout;
        family = Objects.requireNonNull(value.distribution()).family();
        offset = Objects.requireNonNull(layout.get(value.value().node()));
        nameKey = SimulationStep.keyOf(value);
        arguments = new Argument[nodes.size()];
        boolean computed = false;
        for (int k = 0; k < arguments.length; k++) {
            Node node = nodes.get(k);
            Bounds domain = (Bounds) family.arguments().get(k).domain();
            computed |= node.arity() > 0;
            arguments[k] = new Argument(
                    layout.getOrDefault(node, -1),
                    node.isConstant() ? node.values()[0] : Double.NaN,
                    domain.lower().node().values()[0],
                    domain.upper().node().values()[0],
                    domain.isDiscrete());
        }
        evaluation = computed ? new Evaluation(layout, nodes) : null;
        variables = evaluation != null
                ? evaluation.variables()
                : nodes.stream().filter(layout::containsKey).toList();
    }

    /** Returns whether a scalar comes from a univariate family, whose arguments are scalars with fixed bounds. */
    static boolean suits(Distribution law) {
        boolean suits = law.family().isUnivariate();
        for (int k = 0; suits && k < law.family().arguments().size(); k++) {
            suits = law.argument(k).shape().isScalar()
                    && law.family().arguments().get(k).domain() instanceof Bounds domain
                    && domain.isFixed();
        }
        return suits;
    }

    @Override
    public List<Node> variables() {
        return variables;
    }

    @Override
    public PredictedSteps.Action bind() {
        return new Bound();
    }

    private final class Bound implements PredictedSteps.Action {
        private final Evaluation.@Nullable Bound evaluated = evaluation == null ? null : evaluation.bind();
        private final double[] numbers = new double[arguments.length];
        private final SplitMix random = new SplitMix();
        private SimulationStep.@Nullable Bound general;

        @Override
        public void run(DrawBatch batch) {
            for (int lane = 0; lane < batch.count(); lane++) {
                double[] state = batch.state(lane);
                Frame frame = evaluated == null ? null : evaluated.run(state);
                long key = batch.key(lane) + nameKey;
                boolean usual = true;
                for (int k = 0; k < numbers.length; k++) {
                    Argument argument = arguments[k];
                    double x = frame != null
                            ? frame.output(k)[0]
                            : argument.place >= 0 ? state[argument.place] : argument.constant;
                    usual &= argument.isWellInside(x);
                    key = KeyedRandom.mix(key + Double.doubleToRawLongBits(x));
                    numbers[k] = x;
                }
                if (usual) {
                    state[offset] = draw(key, batch.draw(lane));
                } else {
                    drawAtAnEdge(batch, lane);
                }
            }
        }

        private double draw(long key, int draw) {
            random.state = key;
            try {
                return family.draw(random, numbers);
            } catch (IllegalArgumentException | UnsupportedOperationException | IllegalStateException e) {
                throw SimulationStep.failure(value, draw, e);
            }
        }

        /** The general step knows which ends belong to a domain, and names the argument that is outside. */
        private void drawAtAnEdge(DrawBatch batch, int lane) {
            general = general != null ? general : new SimulationStep(layout, List.of(value)).bind();
            general.run(batch.state(lane), batch.random, batch.draw(lane), batch.state(lane), offset);
        }
    }

    /** The generator of Steele, Lea and Flood (2014), "Fast splittable pseudorandom number generators". */
    private static final class SplitMix implements UniformRandomProvider {
        long state;

        @Override
        public long nextLong() {
            state += 0x9e3779b97f4a7c15L;
            return KeyedRandom.mix(state);
        }
    }
}
