package dev.ergodic.model;

import dev.ergodic.core.Require;
import dev.ergodic.core.Target;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Opaque;
import dev.ergodic.model.internal.loop.ScalarChains;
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
    private final List<String> names;
    private final BitSet constants = new BitSet();
    private final Program report;
    private final FeasibleStart feasibleStart;

    private Model(ModelGraph graph) {
        this.graph = graph;
        feasibleStart = new FeasibleStart(graph);
        List<String> all = new ArrayList<>();
        Set<String> seen = new HashSet<>();
        FixedElements fixed = new FixedElements(graph.parameters);
        for (Map.Entry<String, Expr> entry : graph.reported.entrySet()) {
            Node value = entry.getValue().node();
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
        report = new Program(
                graph.variables,
                ScalarChains.pack(Vec.nodes(graph.reported.values().toArray(new Expr[0]))));
    }

    /** Builds a model by running {@code body} once. */
    public static Model of(Consumer<ModelBuilder> body) {
        ModelBuilder builder = new ModelBuilder();
        body.accept(builder);
        return new Model(builder.finish());
    }

    ModelGraph graph() {
        return graph;
    }

    @Override
    public ModelEvaluator evaluator() {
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
        while (coordinate >= graph.parameters.get(index).offset() + graph.variables[index].size()) {
            index++;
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

    /** Proposes coordinates near zero, moved if need be until the data lie within any bounds that parameters set. */
    @Override
    public void proposeStart(UniformRandomProvider random, double[] position) {
        Target.super.proposeStart(random, position);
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
