package dev.ergodic.spark;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.model.ModelEvaluator;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** The evaluator of a {@link ShardedModel}. */
final class ShardedEvaluator extends ShardedDensity implements ModelEvaluator {
    private final Supplier<Subsample> subsample;
    private Subsample.@Nullable Batches batches;

    ShardedEvaluator(Shards shards, SharedTerms shared, ModelEvaluator pattern, Supplier<Subsample> subsample) {
        super(shards, shared, pattern, Query.View.POSTERIOR);
        this.subsample = subsample;
    }

    @Override
    public ThirdOrderLogDensity at(double beta) {
        ThirdOrderLogDensity ofFewRows = pattern.at(beta);
        return beta == 0 ? ofFewRows : new ShardedDensity(shards, shared, pattern, model -> model.at(beta));
    }

    @Override
    public GradientLogDensity withoutJacobian() {
        return new ShardedDensity(shards, shared, pattern, ModelEvaluator::withoutJacobian);
    }

    @Override
    public double logLikelihood(double[] x) {
        double[] position = checked(x);
        return total(model -> new double[] {model.logLikelihood(position)})[0];
    }

    @Override
    public Optional<String> referenceDefect() {
        return pattern.referenceDefect();
    }

    @Override
    public void drawReference(UniformRandomProvider random, double[] x) {
        pattern.drawReference(random, x);
    }

    @Override
    public int rowCount() {
        return batches().rowCount();
    }

    @Override
    public void minibatchGradient(double[] x, int[] rows, double[] gradient) {
        batches().gradient(x, rows, gradient);
    }

    private Subsample.Batches batches() {
        if (batches == null) {
            batches = subsample.get().new Batches(shared);
        }
        return batches;
    }
}
