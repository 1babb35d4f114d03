package dev.ergodic.spark;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.Row;

/** Refuses a model whose shards would add up to another posterior than that of the whole data. */
final class ShardCheck {
    private static final double ROUNDING = 1e-9;
    private static final int POSITIONS = 20;
    private static final String ADVICE = " Work out sizes, codes, means and scales from the whole dataset first, and"
            + " pass them in as constants or columns";

    private ShardCheck() {}

    /** Checks that every shard has the parameters, priors and recorded values of {@code pattern}. */
    static void requireSameParameters(Model pattern, Shards shards) {
        double[] position = position(pattern, 0);
        List<String> names = List.copyOf(pattern.names());
        double[] expected = apartFromRows(pattern, position);
        shards.visitAll(shard -> {
            requireNames(names, position.length, shard.model());
            double[] values = apartFromRows(shard.model(), position);
            for (int i = 0; i < values.length; i++) {
                Require.that(
                        close(values[i], expected[i], Math.abs(expected[i])),
                        "%s depends on which rows the model is given, so it cannot be sharded." + ADVICE,
                        i < names.size() ? '"' + names.get(i) + '"' : "The prior");
            }
        });
    }

    /** Checks the sum over a whole shard, in which rows of one small group meet as they do not in a sample. */
    static void requireSumOverShard(Shards shards) {
        shards.visitLargest(shard -> requireSumOverRows(shard.model(), shard.rows.asRows(), shard::modelOf));
    }

    /** Checks that the models of two halves of some rows add up to {@code whole}, which has them all. */
    static void requireSumOverRows(Model whole, List<Row> rows, Function<List<Row>, Model> unchecked) {
        if (rows.size() < 2) {
            return;
        }
        Function<List<Row>, Model> models = like(whole, unchecked);
        SharedTerms shared = SharedTerms.of(rows, models);
        ModelEvaluator ofAll = whole.evaluator();
        ModelEvaluator ofFirst = models.apply(rows.subList(0, rows.size() / 2)).evaluator();
        ModelEvaluator ofSecond =
                models.apply(rows.subList(rows.size() / 2, rows.size())).evaluator();
        for (int trial = 0; trial < POSITIONS; trial++) {
            double[] x = position(whole, trial);
            double all = ofAll.logDensity(x);
            double first = ofFirst.logDensity(x);
            double second = ofSecond.logDensity(x);
            double sum = shared.countOnce(new double[] {first + second}, 2, Query.value(Query.View.POSTERIOR, x))[0];
            Require.that(
                    !Double.isFinite(all) || close(sum, all, Math.abs(first) + Math.abs(second)),
                    "The log likelihood is not a sum over rows, so it cannot be sharded: two halves of some rows give"
                            + " %s, and all of them %s. A row's term may use no other row." + ADVICE,
                    sum,
                    all);
        }
    }

    /** Returns the same function, but for refusing a model whose variables are not those of {@code pattern}. */
    static Function<List<Row>, Model> like(Model pattern, Function<List<Row>, Model> models) {
        return models.andThen(model -> requireNames(pattern.names(), pattern.dimension(), model));
    }

    private static Model requireNames(List<String> names, int dimension, Model model) {
        Require.that(
                model.names().equals(names) && model.dimension() == dimension,
                "The model's variables depend on which rows it is given (%d in one case and %d in another), so it"
                        + " cannot be sharded. Declare and record nothing for each row." + ADVICE,
                names.size(),
                model.names().size());
        return model;
    }

    /** Returns every variable, and then the log prior. */
    private static double[] apartFromRows(Model model, double[] position) {
        double[] variables = new double[model.names().size()];
        model.reporter().report(position, variables);
        double[] values = Arrays.copyOf(variables, variables.length + 1);
        values[variables.length] = model.evaluator().at(0).logDensity(position);
        return values;
    }

    private static double[] position(Model model, int trial) {
        double[] position = new double[model.dimension()];
        model.proposeStart(new KeyedRandom(trial), position);
        return position;
    }

    private static boolean close(double one, double other, double size) {
        return Double.compare(one, other) == 0 || Math.abs(one - other) <= ROUNDING * (1 + size);
    }
}
