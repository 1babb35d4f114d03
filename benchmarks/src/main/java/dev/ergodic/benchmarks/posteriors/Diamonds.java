package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** The log prices of diamonds, regressed on strongly correlated predictors. */
final class Diamonds {
    private Diamonds() {}

    static Model model(DataFile data) {
        // The first column is all ones, and the intercept has a prior of its own.
        Mat x = Design.centredColumns(data.matrix("X"), 1);
        return Model.of(m -> {
            Vec b = m.params("b", x.columns(), normal(0, 1));
            Real intercept = m.param("Intercept", studentT(3, 8, 10));
            Real sigma = m.param("sigma", studentT(3, 0, 10).truncated(0, Double.POSITIVE_INFINITY));
            m.observe("Y", normal(x.times(b).plus(intercept), sigma), data.doubles("Y"));
        });
    }
}
