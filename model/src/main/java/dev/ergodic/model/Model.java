package dev.ergodic.model;

import dev.ergodic.core.Predictions;
import dev.ergodic.core.Result;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.PointwiseLogLikelihood;
import dev.ergodic.diagnostics.Waic;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Opaque;
import dev.ergodic.model.internal.rewrite.AlikeParts;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * A Bayesian model, compiled for sampling. Constraints, Jacobians and every derivative are automatic.
 *
 * <p>A model is immutable and thread-safe, and holds its own copy of the data. It reports its parameters and recorded
 * values in natural units, in the order of declaration.
 */
public final class Model implements Target<ModelEvaluator> {
    private final ModelGraph graph;
    private final Predicted predicted;
    private final List<String> names;
    private final BitSet constants = new BitSet();
    private final Program report;
    private final FeasibleStart feasibleStart;

    private Model(ModelGraph graph, Predicted predicted) {
        this.graph = graph;
        this.predicted = predicted;
        feasibleStart = new FeasibleStart(graph);
        List<String> all = new ArrayList<>();
        List<Node> values = new ArrayList<>();
        Set<String> seen = HashSet.newHashSet(graph.reported.size());
        FixedElements fixed = new FixedElements(graph.parameters);
        for (Map.Entry<String, Expr> entry : graph.reported.entrySet()) {
            Node value = entry.getValue().node();
            values.add(value);
            for (int i = 0; i < value.size(); i++) {
                String name = value.shape().elementName(entry.getKey(), i);
                if (!seen.add(name)) {
                    throw new IllegalArgumentException("the name \"" + name + "\" is used twice");
                }
                constants.set(all.size(), fixed.isFixed(value, i));
                all.add(name);
            }
        }
        names = Collections.unmodifiableList(all);
        report = graph.program(AlikeParts.concat(values));
    }

    /** Builds a model by running {@code body} once. */
    public static Model of(Consumer<ModelBuilder> body) {
        ModelBuilder builder = new ModelBuilder();
        body.accept(builder);
        return new Model(builder.finish(), builder.predicted);
    }

    /**
     * Simulates this model at each draw of a fit: replicas of its data, its recorded values and its predictions. The fit
     * may be of the same parameters under other data. Weighted draws are resampled first. The seed is the fit's.
     */
    public Predictions predict(Result fit) {
        return predict(fit, fit.seed());
    }

    /** Simulates as {@link #predict(Result)} does, with a seed of its own. */
    public Predictions predict(Result fit, long seed) {
        return ModelSimulator.at(
                graph, predicted, FittedPositions.of(graph, fit).positions(), seed);
    }

    /** Simulates this model at draws from its prior, to show what it expects before it has seen the data. */
    public Predictions priorPredictive(int draws, long seed) {
        return ModelSimulator.fromPrior(graph, predicted, draws, seed);
    }

    /**
     * Returns the log likelihood of each observation at each draw of a fit, in the order of declaration. An observation
     * is one independent value of an {@code observe}, or one element of a {@code factor}.
     *
     * @param statements the names of those to include; all, if none is given
     */
    public PointwiseLogLikelihood logLikelihood(Result fit, String... statements) {
        predicted.requireData("give a likelihood");
        return new ModelLogLikelihood(graph, ObservedData.select(graph, statements), FittedPositions.of(graph, fit));
    }

    /** Cross-validates a fit to this model's data, leaving out each of the {@link #logLikelihood observations} in turn. */
    public Loo loo(Result fit, String... statements) {
        return Loo.of(logLikelihood(fit, statements));
    }

    /** Returns the WAIC of a fit to this model's data. {@link #loo} is the more robust. */
    public Waic waic(Result fit, String... statements) {
        return Waic.of(logLikelihood(fit, statements));
    }

    /** Returns this model with other values observed, given flat and by name. Predictors stay as they are. */
    Model withData(Map<String, double[]> data) {
        return new Model(ObservedData.replace(graph, predicted, data), predicted.withoutLackingData());
    }

    List<String> dataNames() {
        return ObservedData.all(graph, predicted)
                .map(Observation::arrayName)
                .distinct()
                .toList();
    }

    ModelGraph graph() {
        return graph;
    }

    @Override
    public ModelEvaluator evaluator() {
        predicted.requireData("be fitted");
        return new GraphEvaluator(graph);
    }

    @Override
    public int dimension() {
        return graph.dimension;
    }

    @Override
    public List<String> names() {
        return names;
    }

    @Override
    public String coordinateName(int coordinate) {
        Objects.checkIndex(coordinate, dimension());
        int index = 0;
        for (int last = graph.parameters.size() - 1; index < last; ) {
            int middle = (index + last + 1) >>> 1;
            if (graph.parameters.get(middle).offset() <= coordinate) {
                index = middle;
            } else {
                last = middle - 1;
            }
        }
        Parameter parameter = graph.parameters.get(index);
        Shape shape = parameter.free().shape();
        return shape.equals(parameter.value().shape())
                ? shape.elementName(parameter.name(), coordinate - parameter.offset())
                : parameter.name();
    }

    @Override
    public boolean isConstant(int variable) {
        return constants.get(variable);
    }

    @Override
    public Reporter reporter() {
        Frame frame = report.newFrame();
        return new Reporter() {
            @Override
            public void report(double[] position, double[] values) {
                frame.load(0, graph.variables.length, position);
                frame.run();
                frame.store(0, values);
            }
        };
    }

    /**
     * Proposes coordinates in the bulk of their prior where that is narrow, and otherwise near zero. They are moved if
     * need be until the data lie within any bounds that parameters set.
     */
    @Override
    public void proposeStart(UniformRandomProvider random, double[] position) {
        Target.super.proposeStart(random, position);
        PriorStart.narrow(graph, random, position);
        feasibleStart.repair(random, position);
    }

    @Override
    public double[] positionOf(double[] values) {
        int count = 0;
        StringJoiner declared = new StringJoiner(", ");
        for (Parameter parameter : graph.parameters) {
            count += parameter.value().shape().size();
            declared.add(parameter.name());
        }
        Require.that(
                values.length == count,
                "the start has %d values, but the parameters (%s) have %d",
                values.length,
                declared,
                count);
        double[] position = new double[dimension()];
        Placement placement = new Placement(graph);
        int from = 0;
        for (int i = 0; i < graph.parameters.size(); i++) {
            int to = from + graph.parameters.get(i).value().shape().size();
            placement.place(i, Arrays.copyOfRange(values, from, to), position);
            from = to;
        }
        return position;
    }

    @Override
    public void place(Map<String, double[]> parameters, double[] position) {
        Set<String> known = new LinkedHashSet<>();
        for (Parameter parameter : graph.parameters) {
            known.add(parameter.name());
        }
        for (String name : parameters.keySet()) {
            Require.that(known.contains(name), "there is no parameter \"%s\": the parameters are %s", name, known);
        }
        Placement placement = new Placement(graph);
        for (int i = 0; i < graph.parameters.size(); i++) {
            double[] values = parameters.get(graph.parameters.get(i).name());
            if (values != null) {
                placement.place(i, values, position);
            }
        }
    }

    @Override
    public Optional<String> explainNonFinite(double[] position) {
        return new NonFiniteSearch(this, graph, position).explain();
    }

    /** A gradient is trusted unless part of it comes from the user's own {@link ArrayFunction}. */
    @Override
    public boolean gradientIsTrusted() {
        for (Node node : Graphs.order(graph.posterior.function)) {
            if (node.operation() instanceof Opaque opaque && !opaque.isBuiltIn()) {
                return false;
            }
        }
        return true;
    }
}
