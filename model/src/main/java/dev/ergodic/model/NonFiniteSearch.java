package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.Rewriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Finds the part of a model whose value or gradient is not finite at a position. */
final class NonFiniteSearch {
    private final Model model;
    private final ModelGraph graph;
    private final double[] position;

    NonFiniteSearch(Model model, ModelGraph graph, double[] position) {
        this.model = model;
        this.graph = graph;
        this.position = position;
    }

    Optional<String> explain() {
        List<Node> terms = new ArrayList<>();
        for (Parameter parameter : graph.parameters) {
            List<Node> own = parameter.priorTerms();
            terms.add(Algebra.plus(Algebra.sum(own.get(0)), Algebra.sum(own.get(1))));
        }
        terms.addAll(graph.likelihood.terms());
        Frame frame = new Program(graph.variables, Rewriter.simplify(terms.toArray(new Node[0]))).newFrame();
        frame.load(0, graph.variables.length, position);
        frame.run();
        for (int term = 0; term < terms.size(); term++) {
            int row = Vectors.firstNonFinite(frame.output(term));
            if (row >= 0) {
                return Optional.of("the log density of " + name(term, row) + " is " + frame.output(term)[row]);
            }
        }
        double[] gradient = new double[graph.dimension];
        for (int term = 0; term < terms.size(); term++) {
            Node total = Rewriter.total(List.of(terms.get(term)));
            new CompiledDensity(new Compiled(total, graph.variables, graph.dimension))
                    .logDensityAndGradient(position, gradient);
            int coordinate = Vectors.firstNonFinite(gradient);
            if (coordinate >= 0) {
                return Optional.of("the gradient of " + name(term, -1) + " with respect to "
                        + model.coordinateName(coordinate) + " is " + gradient[coordinate]);
            }
        }
        return Optional.empty();
    }

    private String name(int term, int row) {
        int priors = graph.parameters.size();
        return term < priors
                ? "the prior of " + graph.parameters.get(term).name()
                : graph.likelihood.name(term - priors, row);
    }
}
