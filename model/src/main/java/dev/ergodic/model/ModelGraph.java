package dev.ergodic.model;

import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.loop.ScalarChains;
import dev.ergodic.model.internal.rewrite.Derivatives;
import dev.ergodic.model.internal.rewrite.Pools;
import dev.ergodic.model.internal.rewrite.Rewriter;
import dev.ergodic.model.internal.rewrite.Rows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a model declares, and the programs that follow from it. Each program is compiled once, on first use. */
final class ModelGraph {
    final List<Parameter> parameters;
    final List<Observation> observations;
    final Map<String, Expr> reported;
    final int dimension;
    final Likelihood likelihood;
    /** The coordinates of a position, in parts. They are the first inputs of every program. */
    final Node[] variables;

    final Compiled posterior;

    private final Pools pools;
    private final Map<Node, Integer> layout = new HashMap<>();
    private final Node logPrior;
    private final Node logLikelihood;
    private final Map<Integer, Program> minibatchPrograms = new HashMap<>();
    private Compiled @Nullable [] path;
    private @Nullable Compiled withoutJacobian;

    ModelGraph(List<Parameter> parameters, List<Observation> observations, Map<String, Expr> reported, int dimension) {
        this.parameters = parameters;
        this.observations = observations;
        this.reported = reported;
        this.dimension = dimension;
        pools = new Pools(declaredVariables());
        variables = pools.variables();
        likelihood = new Likelihood(observations);
        logPrior = total(Priors.terms(parameters, true));
        logLikelihood = total(Summands.of(likelihood));
        posterior = new Compiled(Algebra.plus(logPrior, logLikelihood), variables, dimension);
    }

    private Node[] declaredVariables() {
        Node[] declared = new Node[parameters.size()];
        for (int i = 0; i < declared.length; i++) {
            declared[i] = parameters.get(i).free();
        }
        return declared;
    }

    private Node total(List<Node> terms) {
        return Rewriter.total(terms, pools);
    }

    /** Returns the sum of every element of every term, as a function of the position. */
    Compiled sumOf(List<Node> terms) {
        return new Compiled(total(terms), variables, dimension);
    }

    /** Returns the program that computes the results from the {@link #variables}. */
    Program program(Node... results) {
        return new Program(variables, ScalarChains.pack(pools.read(results)));
    }

    /** Returns where the coordinates of each parameter start in a position. The map must not be changed. */
    synchronized Map<Node, Integer> layout() {
        for (int i = layout.size(); i < parameters.size(); i++) {
            layout.put(parameters.get(i).free(), parameters.get(i).offset());
        }
        return layout;
    }

    /** Returns the posterior exactly as it was written, as the oracle for the rewrites. */
    Compiled unrewritten() {
        List<Node> terms = new ArrayList<>();
        parameters.forEach(parameter -> terms.addAll(parameter.priorTerms()));
        terms.addAll(likelihood.terms());
        return new Compiled(
                Node.of(Reduction.SUM, Concat.vector(terms.toArray(new Node[0]))), declaredVariables(), dimension);
    }

    synchronized Compiled withoutJacobian() {
        if (withoutJacobian == null) {
            Node prior = total(Priors.terms(parameters, false));
            withoutJacobian = new Compiled(Algebra.plus(prior, logLikelihood), variables, dimension);
        }
        return withoutJacobian;
    }

    Compiled prior() {
        return path()[0];
    }

    Compiled likelihoodAlone() {
        return path()[1];
    }

    /** Returns log prior + β·log likelihood, where β is its one setting. */
    Compiled tempered() {
        return path()[2];
    }

    private synchronized Compiled[] path() {
        if (path == null) {
            Node beta = Node.variable(Shape.SCALAR);
            path = new Compiled[] {
                new Compiled(logPrior, variables, dimension),
                new Compiled(logLikelihood, variables, dimension),
                new Compiled(Algebra.plus(logPrior, Algebra.times(beta, logLikelihood)), variables, dimension, beta)
            };
        }
        return path;
    }

    /** Returns the length of the longest terms of the likelihood, whose elements are the rows of a minibatch. */
    int rowCount() {
        int count = 1;
        for (Node term : likelihood.terms()) {
            count = Math.max(count, term.size());
        }
        return count;
    }

    /** Returns the gradient from {@code size} rows, which are its last input. Shorter terms are included whole. */
    synchronized Program minibatch(int size) {
        return minibatchPrograms.computeIfAbsent(size, this::compileMinibatch);
    }

    private Program compileMinibatch(int size) {
        Node rows = Node.variable(Shape.vector(size));
        int count = rowCount();
        List<Node> terms = Priors.terms(parameters, true);
        for (Node term : likelihood.terms()) {
            boolean byRow = !term.isScalar() && term.size() == count;
            terms.add(
                    byRow
                            ? Algebra.times((double) count / size, new Rows(Rewriter.simplify(term)[0]).select(rows))
                            : term);
        }
        return new Program(Node.join(variables, rows), Derivatives.gradient(total(terms), variables));
    }
}
