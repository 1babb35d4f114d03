package dev.ergodic.model;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Particles;
import dev.ergodic.core.Result;
import dev.ergodic.core.Walkers;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The draws of a fit in the coordinates of a model. Parameters are matched by name, so the fit may come from other data
 * or from a file.
 *
 * @param positions equally weighted, chain after chain
 * @param chains how many chains they form, or 0 if none
 */
record FittedPositions(double[][] positions, int chains) {
    private static final int MOST_RESAMPLED = 4000;

    static FittedPositions of(ModelGraph graph, Result fit) {
        Function<String, double[]> columns = columnsOf(fit);
        Set<String> known = new HashSet<>(fit.names());
        graph.parameters.forEach(parameter -> requireMatch(parameter, known));
        int count = columns.apply(fit.names().get(0)).length;
        Require.that(count > 0, "the fit has no draws");
        double[][] positions = new double[count][graph.dimension];
        Placement placement = new Placement(graph);
        for (int index = 0; index < graph.parameters.size(); index++) {
            Parameter parameter = graph.parameters.get(index);
            Shape shape = parameter.value().shape();
            double[][] elements = IntStream.range(0, shape.size())
                    .mapToObj(i -> columns.apply(shape.elementName(parameter.name(), i)))
                    .toArray(double[][]::new);
            double[] values = new double[elements.length];
            for (int draw = 0; draw < count; draw++) {
                for (int i = 0; i < values.length; i++) {
                    values[i] = elements[i][draw];
                }
                if (!placement.placeEvenOnEdge(index, values, positions[draw])
                        && !placement.placeEvenOnEdge(
                                index, RoundedValues.mend(parameter.constraint(), shape, values), positions[draw])) {
                    throw new IllegalArgumentException("\"" + parameter.name() + "\" must be " + parameter.constraint()
                            + " in this model, but is not in draw " + draw + " of the fit");
                }
            }
        }
        return new FittedPositions(positions, fit instanceof Chains chains ? chains.chainCount() : 0);
    }

    private static Function<String, double[]> columnsOf(Result fit) {
        return switch (fit) {
            case Chains chains -> chains::pooled;
            case Draws draws -> draws::values;
            case Walkers walkers -> walkers::pooled;
            case Particles particles -> particles::values;
            case WeightedDraws weighted -> {
                Require.that(weighted.kishEss() > 0, "the fit has no draws");
                yield weighted.resample(MOST_RESAMPLED)::values;
            }
            default ->
                throw new IllegalArgumentException("this needs draws, and " + fit
                        + " has none: for a quick fit with draws, use Laplace or Pathfinder");
        };
    }

    private static void requireMatch(Parameter parameter, Set<String> known) {
        String name = parameter.name();
        Shape shape = parameter.value().shape();
        boolean larger = known.contains(name + "[" + shape.rows() + (shape.rank() == 2 ? ",0]" : "]"))
                || known.contains(name + "[0," + shape.columns() + "]");
        boolean whole = IntStream.range(0, shape.size()).allMatch(i -> known.contains(shape.elementName(name, i)));
        if (whole && !larger) {
            return;
        }
        long inFit = known.stream()
                .filter(each -> each.equals(name) || each.startsWith(name + "["))
                .count();
        Require.that(
                inFit > 0,
                "the fit has no draws of the parameter \"%s\": it must be of a model with the same parameters, and keep"
                        + " them all. To simulate something new, declare it with predict",
                name);
        throw new IllegalArgumentException("the parameter \"" + name + "\" is " + shape + " in this model, but has "
                + inFit + " elements in the fit: number groups as the fit did, and declare new ones with predict");
    }
}
