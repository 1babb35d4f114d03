package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** Two normal components, told apart by the order of their means (Betancourt 2017). */
final class GaussianMixture {
    private GaussianMixture() {}

    static Model model(DataFile data) {
        return Model.of(m -> {
            Vec mu = m.params("mu", 2, normal(0, 2).ordered());
            Vec sigma = m.params("sigma", 2, halfNormal(2));
            Real theta = m.param("theta", beta(5, 5));
            Distribution first = normal(mu.get(0), sigma.get(0));
            m.observe("y", mixture(theta, first, normal(mu.get(1), sigma.get(1))), data.doubles("y"));
        });
    }
}
