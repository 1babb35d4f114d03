package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** The effects of coaching in eight schools, partly pooled (Rubin 1981). */
final class EightSchools {
    private EightSchools() {}

    static Model model(DataFile data) {
        return Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfCauchy(5));
            Vec z = m.params("z", data.integer("J"), normal(0, 1));
            Vec theta = m.record("theta", z.times(tau).plus(mu));
            m.observe("y", normal(theta, Vec.of(data.doubles("sigma"))), data.doubles("y"));
        });
    }
}
