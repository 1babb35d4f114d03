package dev.ergodic.spark.demo;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.spark.SparkRows;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** A logistic regression on simulated rows, which are the same on Spark and on one machine. */
public final class Clicks {
    private static final double[] SLOPES = {1, -0.5, 0.25, 0, 0.1, -1, 0.7, -0.2, 0.4, 0.05};
    private static final String[] FEATURES =
            IntStream.range(0, SLOPES.length).mapToObj(k -> "x" + k).toArray(String[]::new);

    private Clicks() {}

    /** Returns the features {@code x0} to {@code x9}, and the outcome {@code clicked}. */
    public static Dataset<Row> dataset(SparkSession spark, long rows, int partitions) {
        StructType schema = StructType.fromDDL(String.join(" double, ", FEATURES) + " double, clicked int");
        MapFunction<Long, Row> simulate = id -> {
            double[] x = new double[SLOPES.length];
            Object[] fields = new Object[x.length + 1];
            fields[x.length] = simulate(id, x);
            for (int k = 0; k < x.length; k++) {
                fields[k] = x[k];
            }
            return RowFactory.create(fields);
        };
        return spark.range(0, rows, 1, partitions).map(simulate, Encoders.row(schema));
    }

    /** Returns the model of some rows of the dataset. */
    public static Model model(SparkRows rows) {
        return logistic(rows.matrix(FEATURES), rows.ints("clicked"));
    }

    /** Returns the model of the whole dataset, without Spark. */
    public static Model onOneMachine(int rows) {
        double[][] x = new double[rows][SLOPES.length];
        int[] clicked = new int[rows];
        Arrays.setAll(clicked, id -> simulate(id, x[id]));
        return logistic(x, clicked);
    }

    private static Model logistic(double[][] x, int[] clicked) {
        return Model.of(m -> {
            Real intercept = m.param("intercept", normal(0, 5));
            Vec slope = m.params("slope", SLOPES.length, normal(0, 2));
            m.observe("clicked", bernoulliLogit(Mat.of(x).times(slope).plus(intercept)), clicked);
        });
    }

    private static int simulate(long id, double[] x) {
        KeyedRandom random = new KeyedRandom(id);
        Variates.normals(random, x);
        double logOdds = -1;
        for (int k = 0; k < x.length; k++) {
            logOdds += SLOPES[k] * x[k];
        }
        return random.nextDouble() * (1 + Math.exp(-logOdds)) < 1 ? 1 : 0;
    }
}
