package dev.ergodic.spark;

import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.ModelEvaluator;

/** One of a model's densities on all the shards. Each call is a Spark job. */
class ShardedDensity implements ThirdOrderLogDensity {
    final Shards shards;
    final SharedTerms shared;
    /** The model of a few rows, for all that does not depend on them. */
    final ModelEvaluator pattern;

    private final Query.View view;

    ShardedDensity(Shards shards, SharedTerms shared, ModelEvaluator pattern, Query.View view) {
        this.shards = shards;
        this.shared = shared;
        this.pattern = pattern;
        this.view = view;
    }

    @Override
    public final int dimension() {
        return pattern.dimension();
    }

    @Override
    public final double logDensity(double[] x) {
        return total(Query.value(view, checked(x)))[0];
    }

    @Override
    public final double logDensityAndGradient(double[] x, double[] gradient) {
        double[] total = total(Query.gradient(view, checked(x)));
        System.arraycopy(total, 0, gradient, 0, x.length);
        return total[x.length];
    }

    @Override
    public final double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        double[] total = total(Query.hessian(view, checked(x)));
        System.arraycopy(total, 0, gradient, 0, x.length);
        for (int i = 0; i < x.length; i++) {
            System.arraycopy(total, Query.startOfRow(i, x.length), hessian[i], 0, x.length);
        }
        return total[x.length];
    }

    @Override
    public final void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        System.arraycopy(total(Query.contraction(view, checked(x), weights)), 0, result, 0, x.length);
    }

    @Override
    public final void requireHessian() {
        ((HessianLogDensity) view.of(pattern)).requireHessian();
    }

    final double[] total(Query query) {
        return shared.countOnce(shards.sum(query), shards.count(), query);
    }

    /** A mistake is found sooner here than in a task that Spark would try again. */
    final double[] checked(double[] x) {
        Require.that(
                x.length == dimension(),
                "the position has %d coordinates, but the model has %d",
                x.length,
                dimension());
        return x;
    }
}
