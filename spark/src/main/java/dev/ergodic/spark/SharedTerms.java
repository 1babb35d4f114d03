package dev.ergodic.spark;

import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Row;

/**
 * The terms that the model of every shard has whatever its rows: priors, Jacobians, and any factor or observation that
 * uses no row. They must count once. If f(A) is the model of some rows A, they are 2·f(A) − f(A and A again), so they
 * are found without a look inside the model. For one thread at a time.
 */
final class SharedTerms {
    private static final int ROWS = 8;

    private final Model once;
    private final Model twice;
    private final ModelEvaluator ofOnce;
    private final ModelEvaluator ofTwice;

    private SharedTerms(Model once, Model twice) {
        this.once = once;
        this.twice = twice;
        ofOnce = once.evaluator();
        ofTwice = twice.evaluator();
    }

    /** Finds the terms from the first few of these rows. */
    static SharedTerms of(List<Row> rows, Function<List<Row>, Model> models) {
        List<Row> few = rows.subList(0, Math.min(rows.size(), ROWS));
        List<Row> doubled = new ArrayList<>(few);
        doubled.addAll(few);
        return new SharedTerms(models.apply(few), models.apply(doubled));
    }

    /** Returns the same terms for another thread. */
    SharedTerms copy() {
        return new SharedTerms(once, twice);
    }

    /** Changes a sum of answers in which these terms count {@code times} times to one in which they count once. */
    double[] countOnce(double[] sum, double times, Query query) {
        if (times == 1) {
            return sum;
        }
        double[] single = query.of(ofOnce);
        double[] doubled = query.of(ofTwice);
        for (int i = 0; i < sum.length; i++) {
            // Outside the support the sum is −∞ and must stay so, where the difference would be NaN.
            if (Double.isFinite(sum[i])) {
                sum[i] -= (times - 1) * (2 * single[i] - doubled[i]);
            }
        }
        return sum;
    }
}
