package dev.ergodic.spark.demo;

import static dev.ergodic.model.Distributions.*;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.desc;
import static org.apache.spark.sql.functions.round;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.spark.GroupFits;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Fits the eight schools model in each of many districts. District 0 has the data of Rubin (1981), "Estimation in
 * parallel randomized experiments"; the others are simulated with the same standard errors.
 */
public final class SchoolsDemo {
    private static final int DISTRICTS = 200;
    private static final double[] EFFECT = {28, 8, -3, 7, -1, 1, 18, 12};
    private static final double[] STANDARD_ERROR = {15, 10, 16, 11, 9, 11, 10, 18};

    private SchoolsDemo() {}

    /** Prints the summaries. */
    public static void main(String[] arguments) {
        SparkSession spark = Sessions.open("Eight schools in many districts");
        try {
            print(fit(trials(spark, DISTRICTS)));
        } finally {
            spark.stop();
        }
    }

    static Model schools(double[] effect, double[] standardError) {
        return Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfCauchy(5));
            Vec z = m.params("z", effect.length, normal(0, 1));
            Vec theta = m.record("theta", z.times(tau).plus(mu));
            m.observe("effect", normal(theta, Vec.of(standardError)), effect);
        });
    }

    static Dataset<Row> fit(Dataset<Row> trials) {
        Dataset<Row> fits = GroupFits.of(trials, "district")
                .orderBy("school")
                .fit(rows -> Sampling.of(schools(rows.doubles("effect"), rows.doubles("standardError")))
                        .using(Nuts.defaults().targetAcceptance(0.95))
                        .keep("mu", "tau", "theta"))
                .cache();
        return fits;
    }

    static void print(Dataset<Row> fits) {
        System.out.println("District 0, by variable:");
        fits.where("district = 0")
                .selectExpr("explode(summary) as (variable, s)")
                .selectExpr(
                        "variable",
                        "round(s.mean, 2) mean",
                        "round(s.sd, 2) sd",
                        "round(s.q5, 2) q5",
                        "round(s.q95, 2) q95",
                        "int(s.essBulk) essBulk",
                        "round(s.rhat, 3) rhat")
                .show();
        System.out.println("The districts where coaching helps most:");
        fits.select(col("district"), round(col("summary.mu.mean"), 2).as("mu"), col("converged"))
                .orderBy(desc("mu"))
                .show(5);
        System.out.println("Verdicts:");
        fits.groupBy("converged", "error").count().orderBy("converged").show(false);
    }

    static Dataset<Row> trials(SparkSession spark, int districts) {
        List<Row> rows = new ArrayList<>();
        for (int district = 0; district < districts; district++) {
            double[] effect = effects(district);
            for (int school = 0; school < effect.length; school++) {
                rows.add(RowFactory.create(district, school, effect[school], STANDARD_ERROR[school]));
            }
        }
        return spark.createDataFrame(
                rows, StructType.fromDDL("district int, school int, effect double, standardError double"));
    }

    private static double[] effects(int district) {
        KeyedRandom random = new KeyedRandom(district);
        double mean = 5 * Variates.normal(random);
        double[] effect = EFFECT.clone();
        for (int school = 0; school < effect.length && district > 0; school++) {
            effect[school] = mean + Math.hypot(3, STANDARD_ERROR[school]) * Variates.normal(random);
        }
        return effect;
    }
}
