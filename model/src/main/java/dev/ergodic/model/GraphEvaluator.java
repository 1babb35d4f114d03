package dev.ergodic.model;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.loop.Sequential;
import java.util.Objects;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The evaluator of a {@link Model}. */
final class GraphEvaluator extends CompiledDensity implements ModelEvaluator {
    private final ModelGraph graph;
    private final Placement placement;
    private final PriorEdges edges;
    private final int rowCount;
    private boolean rowsChecked;
    private @Nullable CompiledDensity prior;
    private @Nullable CompiledDensity likelihood;
    private @Nullable CompiledDensity tempered;
    private @Nullable Frame minibatch;

    GraphEvaluator(ModelGraph graph) {
        super(graph.posterior);
        this.graph = graph;
        placement = new Placement(graph);
        edges = new PriorEdges(graph);
        rowCount = graph.rowCount();
    }

    @Override
    public ThirdOrderLogDensity at(double beta) {
        if (!(beta >= 0 && Double.isFinite(beta))) {
            throw new IllegalArgumentException("beta must be finite and not negative, but is " + beta);
        }
        if (beta == 0) {
            prior = prior != null ? prior : new CompiledDensity(graph.prior());
            return prior;
        }
        tempered = tempered != null ? tempered : new CompiledDensity(graph.tempered());
        return tempered.withSetting(beta);
    }

    @Override
    public GradientLogDensity withoutJacobian() {
        return new CompiledDensity(graph.withoutJacobian());
    }

    @Override
    public double logLikelihood(double[] x) {
        likelihood = likelihood != null ? likelihood : new CompiledDensity(graph.likelihoodAlone());
        return likelihood.logDensity(x);
    }

    @Override
    public Optional<String> referenceDefect() {
        for (Parameter parameter : graph.parameters) {
            if (!parameter.prior().family().isProper()) {
                return Optional.of(
                        "the prior of \"" + parameter.name() + "\" (" + parameter.prior() + ") is not normalised");
            }
        }
        return Optional.empty();
    }

    @Override
    public void drawReference(UniformRandomProvider random, double[] x) {
        Optional<String> defect = referenceDefect();
        if (defect.isPresent()) {
            throw new IllegalStateException("cannot draw from the prior: " + defect.get());
        }
        checkPosition(x);
        edges.spread(placement.drawPrior(random, x), random, x);
    }

    @Override
    public int rowCount() {
        if (!rowsChecked) {
            Sequential.requireIndependentRows(graph.likelihood.terms(), rowCount);
            rowsChecked = true;
        }
        return rowCount;
    }

    @Override
    public void minibatchGradient(double[] x, int[] rows, double[] gradient) {
        int parameters = graph.variables.length;
        if (minibatch == null || minibatch.input(parameters).length != rows.length) {
            minibatch = graph.minibatch(Require.atLeast("the size of a minibatch", rows.length, 1))
                    .newFrame();
        }
        checkPosition(x);
        minibatch.load(0, parameters, x);
        double[] chosen = minibatch.input(parameters);
        for (int i = 0; i < rows.length; i++) {
            chosen[i] = Objects.checkIndex(rows[i], rowCount);
        }
        minibatch.run();
        minibatch.store(0, gradient);
    }
}
