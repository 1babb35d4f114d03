package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Who answers which question: the two-parameter logistic model of item response theory. */
final class ItemResponse {
    private ItemResponse() {}

    static Model model(DataFile data) {
        int items = data.integer("I");
        int people = data.integer("J");
        int[] item = IntStream.range(0, items * people).map(n -> n / people).toArray();
        int[] person = IntStream.range(0, items * people).map(n -> n % people).toArray();
        int[] correct =
                Arrays.stream(data.flattened("y")).mapToInt(y -> (int) y).toArray();
        return Model.of(m -> {
            Vec theta = m.params("theta", people, normal(0, m.param("sigma_theta", halfCauchy(2))));
            Vec a = m.params("a", items, logNormal(0, m.param("sigma_a", halfCauchy(2))));
            Real muB = m.param("mu_b", normal(0, 5));
            Vec b = m.params("b", items, normal(muB, m.param("sigma_b", halfCauchy(2))));
            m.observe("y", bernoulliLogit(a.at(item).times(theta.at(person).minus(b.at(item)))), correct);
        });
    }
}
