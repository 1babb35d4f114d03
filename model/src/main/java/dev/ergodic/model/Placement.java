package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.rng.UniformRandomProvider;

/** Finds the coordinates of values in natural units, be they given or drawn from the prior. For one thread at a time. */
final class Placement {
    /** Stands in for the infinite coordinate of a draw that has rounded onto the edge of its support. */
    private static final double EDGE = 700;

    private final ModelGraph graph;
    private final Map<Integer, Evaluation.Bound> frames = new HashMap<>();

    Placement(ModelGraph graph) {
        this.graph = graph;
    }

    /** Sets the coordinates of one parameter, given those of the earlier ones. */
    void place(int index, double[] values, double[] position) {
        Parameter parameter = graph.parameters.get(index);
        Shape shape = parameter.value().shape();
        Require.that(
                values.length == shape.size(),
                "\"%s\" is %s, but was given %d values",
                parameter.name(),
                shape,
                values.length);
        double[] free = coordinates(parameter, values, arguments(index, position));
        int outside = Vectors.firstNonFinite(free);
        if (outside >= 0) {
            boolean elementwise = parameter.constraint() instanceof Bounds;
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%s cannot start at %s: it must be %s, and not on the edge",
                    elementwise ? shape.elementName(parameter.name(), outside) : parameter.name(),
                    elementwise ? Double.toString(values[outside]) : Arrays.toString(values),
                    parameter.constraint()));
        }
        System.arraycopy(free, 0, position, parameter.offset(), free.length);
    }

    /** Draws each parameter in turn, given the earlier ones. Returns those that have rounded onto an edge. */
    List<PriorEdges.Drawn> drawPrior(UniformRandomProvider random, double[] position) {
        List<PriorEdges.Drawn> onEdge = new ArrayList<>();
        for (int index = 0; index < graph.parameters.size(); index++) {
            Parameter parameter = graph.parameters.get(index);
            double[][] arguments = arguments(index, position);
            double[] values = draw(parameter, arguments, random);
            double[] free = coordinates(parameter, values, arguments);
            settle(parameter, free, position);
            if (PriorEdges.isOnEdge(parameter, values, free)) {
                onEdge.add(new PriorEdges.Drawn(index, values, arguments));
            }
        }
        return onEdge;
    }

    /** Returns the coordinates of one parameter's draw from its prior, given the earlier ones. On an edge they are ±∞. */
    double[] drawCoordinates(int index, UniformRandomProvider random, double[] position) {
        Parameter parameter = graph.parameters.get(index);
        double[][] arguments = arguments(index, position);
        return coordinates(parameter, draw(parameter, arguments, random), arguments);
    }

    private static double[] draw(Parameter parameter, double[][] arguments, UniformRandomProvider random) {
        Shape shape = parameter.value().shape();
        double[] values = new double[shape.size()];
        Family family = parameter.prior().family();
        family.drawAll(
                random, shape, Arrays.copyOf(arguments, family.arguments().size()), values);
        return values;
    }

    /** Sets the coordinates of a parameter that was drawn, given the earlier ones. Returns whether it is possible. */
    boolean placeEvenOnEdge(int index, double[] values, double[] position) {
        Parameter parameter = graph.parameters.get(index);
        if (!parameter.constraint().isFixed()) {
            return settle(parameter, coordinates(parameter, values, arguments(index, position)), position);
        }
        List<Expr> limits = parameter.constraint().arguments();
        double[][] own = new double[limits.size()][];
        Arrays.setAll(own, k -> limits.get(k).node().values());
        double[] free = new double[parameter.free().size()];
        parameter.constraint().unconstrain(parameter.value().shape(), values, own, free);
        return settle(parameter, free, position);
    }

    private static boolean settle(Parameter parameter, double[] free, double[] position) {
        boolean possible = true;
        for (int i = 0; i < free.length; i++) {
            position[parameter.offset() + i] = Double.isInfinite(free[i]) ? Math.copySign(EDGE, free[i]) : free[i];
            possible &= !Double.isNaN(free[i]);
        }
        return possible;
    }

    static double[] coordinates(Parameter parameter, double[] values, double[][] arguments) {
        double[][] own = Arrays.copyOfRange(
                arguments, parameter.prior().family().arguments().size(), arguments.length);
        double[] free = new double[parameter.free().size()];
        parameter.constraint().unconstrain(parameter.value().shape(), values, own, free);
        return free;
    }

    /** Returns the values of the arguments of a parameter's prior, then those of its constraint. */
    private double[][] arguments(int index, double[] position) {
        Parameter parameter = graph.parameters.get(index);
        List<Expr> expressions = new ArrayList<>(parameter.prior().arguments());
        expressions.addAll(parameter.constraint().arguments());
        Node[] nodes = Vec.nodes(expressions.toArray(new Expr[0]));
        double[][] values = new double[nodes.length][];
        Frame frame = null;
        for (int k = 0; k < nodes.length; k++) {
            if (frame == null && !nodes[k].isConstant()) {
                frame = frames.computeIfAbsent(index, _ -> new Evaluation(graph.layout(), List.of(nodes)).bind())
                        .run(position);
            }
            values[k] = frame == null ? nodes[k].values() : frame.output(k);
        }
        return values;
    }
}
