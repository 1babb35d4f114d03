package dev.ergodic.spark;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.tempering.Smc;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.junit.jupiter.api.Test;

class GroupFitsTest {
    private static Dataset<Row> sales(List<Row> rows) {
        return Sparks.table(Sparks.local(), Shops.SCHEMA, rows);
    }

    static List<Row> byShop(Dataset<Row> fits) {
        return fits.collectAsList().stream()
                .sorted(Comparator.comparingLong(row -> row.isNullAt(0) ? -1 : ((Number) row.get(0)).longValue()))
                .toList();
    }

    private static double[] doubles(List<Object> numbers) {
        return numbers.stream().mapToDouble(Double.class::cast).toArray();
    }

    /** Six means, each within 4.5 standard errors: a false alarm once in 20,000. */
    @Test
    void eachGroupGetsTheLocalFitOfItsSeed() {
        List<Row> fits = byShop(GroupFits.of(sales(Shops.rows(6)), "shop")
                .orderBy("day")
                .withDraws()
                .fit(Shops::plan)
                .selectExpr("shop", "seed", "summary.mu.mean", "draws.mu[3]", "converged", "rows", "error"));
        assertThat(fits).hasSize(6).extracting(row -> row.getLong(1)).doesNotHaveDuplicates();
        for (Row fit : fits) {
            double[] y = Shops.takings(fit.getInt(0));
            Chains local = Sampling.of(Shops.model(y))
                    .using(Nuts.defaults())
                    .seed(fit.getLong(1))
                    .run();
            assertThat(doubles(fit.getList(3))).isEqualTo(local.values("mu")[3]);
            assertThat(fit.getDouble(2))
                    .isEqualTo(local.summary().get("mu").mean())
                    .isCloseTo(
                            Arrays.stream(y).sum() / (1 + y.length),
                            within(4.5 * local.summary().get("mu").mcseMean()));
            assertThat(fit.getBoolean(4)).isEqualTo(local.summary().converged());
            assertThat(fit.getInt(5)).isEqualTo(Shops.DAYS);
            assertThat(fit.isNullAt(6)).isTrue();
        }
    }

    @Test
    void partitionsRowOrderOtherGroupsAndTheWidthOfTheKeyChangeNothing() {
        List<Row> expected = byShop(GroupFits.of(sales(Shops.rows(3)), "shop").fit(Shops::plan));
        List<Row> shuffled = Shops.rows(5);
        Collections.shuffle(shuffled, new Random(1));
        Dataset<Row> other =
                sales(shuffled).repartition(3).withColumn("shop", col("shop").cast("long"));
        assertThat(byShop(GroupFits.of(other, "shop").fit(Shops::plan)).subList(0, 3))
                .hasToString(expected.toString());
        assertThat(byShop(GroupFits.of(sales(Shops.rows(3)), "shop").seed(1).fit(Shops::plan)))
                .doesNotContainAnyElementsOf(expected);
    }

    @Test
    void aGroupThatFailsGivesARowWithItsError() {
        List<Row> rows = Shops.rows(3);
        rows.add(RowFactory.create(1, 99, null));
        rows.add(RowFactory.create(2, 99, Double.NaN));
        rows.add(RowFactory.create(null, 0, 1.0));
        List<Row> fits = byShop(GroupFits.of(sales(rows), "shop").fit(Shops::plan));
        assertThat(fits).extracting(row -> row.getAs("summary") != null).containsExactly(true, true, false, false);
        assertThat(fits.get(2).<String>getAs("error")).contains("\"takings\" holds a null");
        assertThat(fits.get(3).<String>getAs("error")).contains("NaN");
        assertThat(fits.get(3).<Boolean>getAs("converged")).isFalse();
    }

    @Test
    void weightedDrawsComeWithTheirWeightsAndRowsInTheOrderAskedFor() {
        Dataset<Row> oddlyNamed = sales(Shops.rows(1)).toDF("shop.id", "c2", "takings in €");
        Row fit = GroupFits.of(oddlyNamed, "shop.id")
                .orderBy("takings in €")
                .withDraws()
                .fit(rows -> Sampling.of(Shops.model(Arrays.copyOf(rows.doubles("takings in €"), 3)))
                        .using(Smc.defaults())
                        .draws(200))
                .selectExpr("seed", "draws.mu[0]", "logWeights", "`shop.id`")
                .collectAsList()
                .getFirst();
        double[] smallest = Arrays.stream(Shops.takings(0)).sorted().limit(3).toArray();
        WeightedDraws local = Sampling.of(Shops.model(smallest))
                .using(Smc.defaults())
                .draws(200)
                .seed(fit.getLong(0))
                .run();
        assertThat(doubles(fit.getList(1))).isEqualTo(local.values("mu"));
        assertThat(doubles(fit.getList(2))).isEqualTo(local.logWeights());
    }

    @Test
    void mistakesAreNamedBeforeAnyJob() {
        Dataset<Row> sales = sales(Shops.rows(1));
        Model captured = Shops.model(new double[] {1});
        assertThatThrownBy(() -> GroupFits.of(sales, "shop")
                        .fit(_ -> Sampling.of(captured).using(Nuts.defaults())))
                .hasMessageContaining("captures a dev.ergodic.model.Model,");
        assertThatThrownBy(() -> GroupFits.of(sales, "store"))
                .hasMessage("there is no column \"store\": the columns are [shop, day, takings]");
        assertThatThrownBy(() -> GroupFits.of(sales.withColumnRenamed("shop", "Seed"), "Seed")
                        .fit(Shops::plan))
                .hasMessageContaining("rename the key");
    }

    @Test
    void columnsConvertOnlyWhereNothingIsLost() {
        SparkRows rows = new SparkRows(
                new String[] {"id", "flag", "x", "text"},
                List.of(RowFactory.create(Long.MAX_VALUE, true, 2.0, "7"), RowFactory.create(1L, false, 0.5, null)));
        assertThat(rows.matrix("flag", "x")).isDeepEqualTo(new double[][] {{1, 2}, {0, 0.5}});
        assertThat(rows.ints("flag")).containsExactly(1, 0);
        assertThat(rows.strings("id")).containsExactly("9223372036854775807", "1");
        assertThat(rows.values("text")).containsExactly("7", null);
        assertThatThrownBy(() -> rows.ints("x")).hasMessageContaining("\"x\" holds 0.5");
        assertThatThrownBy(() -> rows.ints("id")).hasMessageContaining("not an int");
        assertThatThrownBy(() -> rows.doubles("text")).hasMessageContaining("cast it to a number");
    }

    @Test
    void equalBytesAreEqualTexts() {
        SparkRows rows = new SparkRows(
                new String[] {"digest"},
                List.of(RowFactory.create(new byte[] {1, -1}), RowFactory.create(new byte[] {1, -1})));
        assertThat(rows.strings("digest")).containsExactly("01ff", "01ff");
    }
}
