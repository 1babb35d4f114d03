package dev.ergodic.examples;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;

/**
 * Does coaching raise test scores? Eight schools each estimated the effect, and a hierarchical model lets their
 * estimates inform one another. The data is from Rubin (1981), "Estimation in parallel randomized experiments".
 */
public final class QuickStart {
    private QuickStart() {}

    /** Fits the model, and prints the summary with its verdict. */
    public static void main(String[] arguments) {
        Chains fit = fit(1);
        System.out.println(fit.summary());
    }

    static Chains fit(long seed) {
        double[] effect = {28, 8, -3, 7, -1, 1, 18, 12};
        double[] standardError = {15, 10, 16, 11, 9, 11, 10, 18};

        Model schools = Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfCauchy(5));
            Vec z = m.params("z", 8, normal(0, 1));
            Vec theta = m.record("theta", z.times(tau).plus(mu));
            m.observe("effect", normal(theta, Vec.of(standardError)), effect);
        });
        Chains fit = Sampling.of(schools).using(Nuts.defaults()).seed(seed).run();
        return fit;
    }
}
