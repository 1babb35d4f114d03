package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** Children's test scores, regressed on their mothers' schooling and IQ (Gelman and Hill 2007). */
final class KidIq {
    private KidIq() {}

    static Model model(DataFile data) {
        double[] school = data.doubles("mom_hs");
        double[] iq = data.doubles("mom_iq");
        Mat x = Design.rows(iq.length, i -> new double[] {1, school[i], iq[i], school[i] * iq[i]});
        return Model.of(m -> {
            Vec beta = m.params("beta", 4, flat());
            Real sigma = m.param("sigma", halfCauchy(2.5));
            m.observe("kid_score", normal(x.times(beta), sigma), data.doubles("kid_score"));
        });
    }
}
