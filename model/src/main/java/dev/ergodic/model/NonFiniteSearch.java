package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.exec.Frame;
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
        Frame frame =
                graph.program(Rewriter.simplify(terms.toArray(new Node[0]))).newFrame();
        frame.load(0, graph.variables.length, position);
        frame.run();
        for (int term = 0; term < terms.size(); term++) {
            int row = Vectors.firstNonFinite(frame.output(term));
            if (row >= 0) {
                return Optional.of("the log density of " + name(term, row) + " is " + frame.output(term)[row]);
            }
        }
        return explainGradient(terms, 0, terms.size());
    }

    /** Halves the range of terms, since each gradient costs as much as there are coordinates. */
    private Optional<String> explainGradient(List<Node> terms, int from, int to) {
        double[] gradient = new double[graph.dimension];
        new CompiledDensity(graph.sumOf(terms.subList(from, to))).logDensityAndGradient(position, gradient);
        int coordinate = Vectors.firstNonFinite(gradient);
        if (coordinate < 0) {
            return Optional.empty();
        }
        if (to - from == 1) {
            return Optional.of("the gradient of " + name(from, -1) + " with respect to "
                    + model.coordinateName(coordinate) + " is " + gradient[coordinate]);
        }
        int middle = (from + to) >>> 1;
        return explainGradient(terms, from, middle).or(() -> explainGradient(terms, middle, to));
    }

    private String name(int term, int row) {
        int priors = graph.parameters.size();
        return term < priors
                ? "the prior of " + graph.parameters.get(term).name()
                : graph.likelihood.name(term - priors, row);
    }
}
