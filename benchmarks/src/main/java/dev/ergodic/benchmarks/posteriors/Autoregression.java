package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import java.util.Arrays;
import java.util.stream.IntStream;

/** A time series regressed on its own last K values. */
final class Autoregression {
    private Autoregression() {}

    static Model model(DataFile data) {
        int order = data.integer("K");
        double[] y = data.doubles("y");
        Mat lags = Design.rows(
                y.length - order,
                t -> IntStream.rangeClosed(1, order)
                        .mapToDouble(k -> y[order + t - k])
                        .toArray());
        return Model.of(m -> {
            Real alpha = m.param("alpha", normal(0, 10));
            Vec beta = m.params("beta", order, normal(0, 10));
            Real sigma = m.param("sigma", halfCauchy(2.5));
            m.observe("y", normal(lags.times(beta).plus(alpha), sigma), Arrays.copyOfRange(y, order, y.length));
        });
    }
}
