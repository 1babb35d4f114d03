package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * Moves a proposed start until the data lie inside supports that depend on parameters, as under uniform(0, θ). The log
 * density is −∞ outside and so cannot show the way; the total distance by which the data stick out can.
 */
final class FeasibleStart {
    private static final int DESCENTS = 100;
    private static final int HALVINGS = 60;

    private final ModelGraph graph;
    private boolean analysed;
    private @Nullable Compiled excess;

    FeasibleStart(ModelGraph graph) {
        this.graph = graph;
    }

    /** Returns the total distance of the data from their supports, or null if no position can change it. */
    private synchronized @Nullable Compiled excess() {
        if (!analysed) {
            analysed = true;
            List<Node> terms = new ArrayList<>();
            for (Observation observation : graph.observations) {
                Distribution law = observation.distribution();
                if (law != null && law.support() instanceof Bounds bounds) {
                    if (bounds.hasLower()) {
                        addExcess(observation.value(), bounds.lower(), terms);
                    }
                    if (bounds.hasUpper()) {
                        addExcess(bounds.upper(), observation.value(), terms);
                    }
                }
            }
            excess = terms.isEmpty() ? null : graph.sumOf(terms);
        }
        return excess;
    }

    private static void addExcess(Expr larger, Expr smaller, List<Node> terms) {
        if (!larger.node().isConstant() || !smaller.node().isConstant()) {
            terms.add(smaller.minus(larger).max(0).node());
        }
    }

    /** Moves {@code position} inside if it can, by descent, and else leaves it somewhere outside. */
    void repair(UniformRandomProvider random, double[] position) {
        Compiled compiled = excess();
        if (compiled == null) {
            return;
        }
        CompiledDensity distance = new CompiledDensity(compiled);
        double[] gradient = new double[position.length];
        for (int descent = 0; descent < DESCENTS; descent++) {
            double value = distance.logDensityAndGradient(position, gradient);
            if (descent % 2 == 0) {
                // Equal steps mend many separate bounds together, where the steepest way would overshoot some by far.
                Arrays.setAll(gradient, i -> Math.signum(gradient[i]));
            }
            double length = Math.sqrt(Vectors.dot(gradient, gradient));
            if (!(value > 0 && length > 0 && Double.isFinite(length))) {
                return;
            }
            double[] from = position.clone();
            DoubleUnaryOperator moveTo = step -> {
                Arrays.setAll(position, i -> from[i] - step * gradient[i] / length);
                return distance.logDensity(position);
            };
            double best = search(moveTo, value, Math.min(value / length, 1) / 16, random);
            if (moveTo.applyAsDouble(best) == 0) {
                return;
            }
        }
    }

    /** Returns a step, doubled while that helps. Once inside, it goes back to the edge, and then a random way in. */
    private static double search(DoubleUnaryOperator moveTo, double start, double first, UniformRandomProvider random) {
        double outside = 0;
        double best = start;
        double step = first;
        double value = moveTo.applyAsDouble(step);
        // Equality counts as help, since a small step is lost in the rounding of a large distance.
        for (int i = 0; i < 4 * HALVINGS && value > 0 && value <= best; i++) {
            best = value;
            outside = step;
            step *= 2;
            value = moveTo.applyAsDouble(step);
        }
        if (value != 0) {
            return outside;
        }
        double inside = step;
        for (int i = 0; i < HALVINGS; i++) {
            double middle = (outside + inside) / 2;
            if (moveTo.applyAsDouble(middle) == 0) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        double margin = 0.1 + random.nextDouble();
        for (int i = 0; i < HALVINGS && moveTo.applyAsDouble(inside + margin) != 0; i++) {
            margin /= 2;
        }
        return inside + margin;
    }
}
