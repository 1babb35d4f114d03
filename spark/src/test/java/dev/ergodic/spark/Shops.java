package dev.ergodic.spark;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;

/** Daily takings in several shops, with a model whose posterior is known. */
final class Shops {
    static final String SCHEMA = "shop int, day int, takings double";
    static final int DAYS = 12;

    private Shops() {}

    static double[] takings(int shop) {
        Random random = new Random(shop);
        return random.doubles(DAYS).map(noise -> shop % 7 + 3 * noise).toArray();
    }

    static List<Row> rows(int shops) {
        List<Row> rows = new ArrayList<>();
        for (int shop = 0; shop < shops; shop++) {
            for (int day = 0; day < DAYS; day++) {
                rows.add(RowFactory.create(shop, day, takings(shop)[day]));
            }
        }
        return rows;
    }

    /** The posterior of mu is normal, with precision 1 + n and mean Σy / (1 + n). */
    static Model model(double[] y) {
        return Model.of(m -> m.observe("y", normal(m.param("mu", normal(0, 1)), 1), y));
    }

    static Plan<Chains> plan(SparkRows rows) {
        return Sampling.of(model(rows.doubles("takings"))).using(Nuts.defaults());
    }
}
