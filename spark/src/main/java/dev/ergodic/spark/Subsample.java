package dev.ergodic.spark;

import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Some rows on the driver, from which minibatches cost no Spark job. Scaled up, they alone would put the posterior in
 * the wrong place. So they are corrected to have the exact gradient and Hessian of all the rows at the mode, and supply
 * only what lies beyond that.
 */
final class Subsample {
    /** Beyond this many parameters the correction of the Hessian would cost more than the minibatch. */
    private static final int MOST_CURVED = 500;

    private final Model model;
    /** How many rows of the data each row here stands for. */
    private final double scale;

    private final double[] anchor;
    /** The answer of all the rows minus that of these, to a {@link Query#hessian} or a {@link Query#gradient}. */
    private final double[] correction;

    Subsample(Model model, double scale, ShardedDensity exact, Supplier<double[]> mode) {
        this.model = model;
        this.scale = scale;
        if (scale == 1) {
            anchor = new double[model.dimension()];
            correction = new double[model.dimension() + 1];
            return;
        }
        anchor = mode.get();
        Query query = model.dimension() <= MOST_CURVED && hasHessian(exact)
                ? Query.hessian(Query.View.POSTERIOR, anchor)
                : Query.gradient(Query.View.POSTERIOR, anchor);
        double[] ofAll = exact.total(query);
        double[] ofThese = scaledUp(query.of(model.evaluator()), query, exact.shared);
        correction = new double[ofAll.length];
        Arrays.setAll(correction, i -> ofAll[i] - ofThese[i]);
    }

    private double[] scaledUp(double[] answer, Query query, SharedTerms shared) {
        Arrays.setAll(answer, i -> scale * answer[i]);
        return shared.countOnce(answer, scale, query);
    }

    private static boolean hasHessian(ShardedDensity density) {
        try {
            density.requireHessian();
            return true;
        } catch (UnsupportedOperationException none) {
            return false;
        }
    }

    /** Minibatch gradients for one thread at a time. */
    final class Batches {
        private final ModelEvaluator evaluator = model.evaluator();
        private final SharedTerms shared;
        private int[] standIns = {};

        Batches(SharedTerms shared) {
            this.shared = shared;
        }

        /** Counts each row here about as often as it stands in, so that samplers know what a full pass costs. */
        int rowCount() {
            return evaluator.rowCount() * (int) Math.min(scale, Integer.MAX_VALUE / (double) evaluator.rowCount());
        }

        void gradient(double[] x, int[] rows, double[] gradient) {
            standIns = standIns.length == rows.length ? standIns : new int[rows.length];
            Arrays.setAll(standIns, k -> rows[k] % evaluator.rowCount());
            evaluator.minibatchGradient(x, standIns, gradient);
            scaledUp(gradient, Query.gradient(Query.View.POSTERIOR, x), shared);
            int curved = correction.length > x.length + 1 ? x.length : 0;
            for (int i = 0; i < x.length; i++) {
                gradient[i] += correction[i];
            }
            for (int row = 0; row < curved; row++) {
                double distance = x[row] - anchor[row];
                int start = Query.startOfRow(row, x.length);
                for (int i = 0; i < x.length; i++) {
                    gradient[i] += distance * correction[start + i];
                }
            }
        }
    }
}
