package dev.ergodic.model;

import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.constraint.ZeroSum;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.family.Dirichlet;
import dev.ergodic.model.internal.rewrite.Derivatives;
import dev.ergodic.model.internal.rewrite.Pools;
import dev.ergodic.model.internal.rewrite.Rewriter;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * Finds the coordinates of prior draws that have rounded onto an edge, as half of those of gamma(0.001, 0.001) do. Left
 * on one spot, they would not follow the prior that kernels move in, and the evidence would be wrong. A density that is
 * a power of the distance from its edge has an exponential tail in the logarithm, so they are drawn from that.
 */
final class PriorEdges {
    private final ModelGraph graph;
    private final Map<Integer, Evaluation.Bound> slopes = new HashMap<>();
    private @Nullable CompiledDensity wholePrior;

    /** The values of a parameter, with the arguments of its prior and then of its constraint. */
    record Drawn(int parameter, double[] values, double[][] arguments) {}

    PriorEdges(ModelGraph graph) {
        this.graph = graph;
    }

    static boolean isOnEdge(Parameter parameter, double[] values, double[] coordinates) {
        return parameter.constraint() instanceof Bounds
                ? Vectors.firstNonFinite(coordinates) >= 0
                : parameter.prior().family().equals(Dirichlet.FAMILY)
                        && Arrays.stream(values).anyMatch(PriorEdges::isFloorOfShare);
    }

    /** Moves them from their stand-ins out into the tails, unless the prior cannot be evaluated there. */
    void spread(List<Drawn> onEdge, UniformRandomProvider random, double[] position) {
        if (onEdge.isEmpty()) {
            return;
        }
        double[] standIns = position.clone();
        for (Drawn drawn : onEdge) {
            Parameter parameter = graph.parameters.get(drawn.parameter());
            if (parameter.constraint() instanceof Bounds) {
                double[] gradient = slopes.computeIfAbsent(drawn.parameter(), this::slopeOfPrior)
                        .run(standIns)
                        .output(0);
                spreadBounded(parameter, drawn, gradient, random, position);
            } else {
                spreadShares(parameter, drawn, random, position);
            }
        }
        wholePrior = wholePrior != null ? wholePrior : new CompiledDensity(graph.prior());
        if (!Double.isFinite(wholePrior.logDensity(position))) {
            Vectors.copy(standIns, position);
        }
    }

    /** The tail begins at the last number before the bound, and falls at the slope of the log prior. */
    private static void spreadBounded(
            Parameter parameter, Drawn drawn, double[] gradient, UniformRandomProvider random, double[] position) {
        double[] free = Placement.coordinates(parameter, drawn.values(), drawn.arguments());
        double[] above = Placement.coordinates(
                parameter, Arrays.stream(drawn.values()).map(Math::nextUp).toArray(), drawn.arguments());
        double[] below = Placement.coordinates(
                parameter, Arrays.stream(drawn.values()).map(Math::nextDown).toArray(), drawn.arguments());
        for (int i = 0; i < free.length; i++) {
            if (Double.isInfinite(free[i])) {
                double last = Double.isFinite(above[i]) ? above[i] : below[i];
                position[parameter.offset() + i] = last - Variates.exponential(random) / gradient[i];
            }
        }
    }

    /** The coordinates of a simplex are those of its centred logarithms, and so are linear in them. */
    private static void spreadShares(
            Parameter parameter, Drawn drawn, UniformRandomProvider random, double[] position) {
        Shape shape = parameter.value().shape();
        double[] concentrations = drawn.arguments()[0];
        double[] falls = new double[shape.size()];
        Arrays.setAll(
                falls,
                i -> isFloorOfShare(drawn.values()[i])
                        ? Variates.exponential(random) / concentrations[i % concentrations.length]
                        : 0);
        ZeroSum.centre(shape, falls);
        double[] change = new double[parameter.free().size()];
        ZeroSum.SET.unconstrain(shape, falls, new double[0][], change);
        for (int i = 0; i < change.length; i++) {
            position[parameter.offset() + i] -= change[i];
        }
    }

    private static boolean isFloorOfShare(double share) {
        return share <= Double.MIN_NORMAL;
    }

    private Evaluation.Bound slopeOfPrior(int index) {
        Parameter parameter = graph.parameters.get(index);
        Node logPrior = Rewriter.total(parameter.priorTerms(), Pools.NONE);
        return new Evaluation(graph.layout(), List.of(Derivatives.gradient(logPrior, new Node[] {parameter.free()})))
                .bind();
    }
}
