package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.dirichlet;
import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.HiddenMarkov;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Vec;

/** A series that switches between two levels: a hidden Markov model. */
final class HiddenStates {
    private HiddenStates() {}

    static Model model(DataFile data) {
        Vec y = Vec.of(data.doubles("y"));
        return Model.of(m -> {
            Mat transition = Mat.ofRows(m.params("theta1", 2, dirichlet(1)), m.params("theta2", 2, dirichlet(1)));
            Vec mu = m.params(
                    "mu",
                    2,
                    normal(Vec.of(3.0, 10.0), 1)
                            .truncated(0, Double.POSITIVE_INFINITY)
                            .ordered());
            m.factor(
                    "y",
                    HiddenMarkov.of(Vec.of(0.5, 0.5), transition)
                            .logLikelihood(k -> normal(mu.get(k), 1).logDensity(y)));
        });
    }
}
