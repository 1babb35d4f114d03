package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Vec;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A questionnaire whose items each measure one of several correlated traits: confirmatory factor analysis. */
final class Factors {
    private static final int PEOPLE = 500;
    private static final int ITEMS = 24;
    private static final int TRAITS = 4;

    private Factors() {}

    static Model model(DataFile data) {
        int items = data.integer("items");
        int traits = data.integer("traits");
        return Model.of(m -> {
            Vec mu = m.params("mu", items, normal(0, 10));
            Vec loading = m.params("loading", items, halfNormal(2));
            Vec noise = m.params("noise", items, halfNormal(2));
            Mat factor = m.params("L", traits, traits, lkjCholesky(2));
            Mat common = factor.rowsAt(data.indicesFromOne("trait")).scaleRows(loading);
            Mat covariance = common.timesOwnTranspose().plusDiagonal(noise.square());
            m.observe("scores", multiNormal(mu, covariance), data.matrix("scores"));
        });
    }

    static void simulate(SimulatedData data) {
        int[] trait = IntStream.range(0, ITEMS).map(item -> item % TRAITS).toArray();
        double[] mu = data.normals(ITEMS, 3, 0.5);
        double[] loading = data.random.doubles(ITEMS, 0.5, 1.2).toArray();
        double[] noise = data.random.doubles(ITEMS, 0.5, 1).toArray();
        double[][] scores = new double[PEOPLE][ITEMS];
        for (double[] person : scores) {
            double[] level = data.normals(TRAITS, data.normal(0, 0.6), 0.8);
            Arrays.setAll(person, item -> data.normal(mu[item] + loading[item] * level[trait[item]], noise[item]));
        }
        data.put("N", PEOPLE).put("items", ITEMS).put("traits", TRAITS).putIndices("trait", trait);
        data.put("scores", scores);
    }
}
