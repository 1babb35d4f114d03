package dev.ergodic.spark;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Model;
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
        shards.<String>fold((none, shard, offset) -> {
            requireNames(names, shard.model(), position.length);
            double[] values = apartFromRows(shard.model(), position);
            for (int i = 0; i < values.length; i++) {
                Require.that(
                        close(values[i], expected[i], Math.abs(expected[i])),
                        "%s depends on which rows the model is given, so it cannot be sharded." + ADVICE,
                        i < names.size() ? '"' + names.get(i) + '"' : "The prior");
            }
            return null;
        });
    }

    /** Checks that the models of two halves of some rows add up to {@code pattern}, which has them all. */
    static void requireSumOverRows(
            Model pattern, List<Row> rows, Function<List<Row>, Model> models, SharedTerms shared) {
        if (rows.size() < 2) {
            return;
        }
        Model first = models.apply(rows.subList(0, rows.size() / 2));
        Model second = models.apply(rows.subList(rows.size() / 2, rows.size()));
        for (int trial = 0; trial < POSITIONS; trial++) {
            Query value = Query.value(Query.View.POSTERIOR, position(pattern, trial));
            double whole = value.of(pattern.evaluator())[0];
            double one = value.of(first.evaluator())[0];
            double other = value.of(second.evaluator())[0];
            double sum = shared.countOnce(new double[] {one + other}, 2, value)[0];
            Require.that(
                    !Double.isFinite(whole) || close(sum, whole, Math.abs(one) + Math.abs(other)),
                    "The log likelihood is not a sum over rows, so it cannot be sharded: two halves of some rows give"
                            + " %s, and all of them %s. A row's term may use no other row." + ADVICE,
                    sum,
                    whole);
        }
    }

    static void requireNames(List<String> names, Model model, int dimension) {
        Require.that(
                model.names().equals(names) && model.dimension() == dimension,
                "The model's variables depend on which rows it is given (%d in one case and %d in another), so it"
                        + " cannot be sharded. Declare and record nothing for each row." + ADVICE,
                names.size(),
                model.names().size());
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
