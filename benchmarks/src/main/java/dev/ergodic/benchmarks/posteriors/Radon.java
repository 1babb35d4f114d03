package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** Radon in homes, with an intercept and a slope for each county (Gelman and Hill 2007). */
final class Radon {
    private Radon() {}

    static Model model(DataFile data) {
        int counties = data.integer("J");
        int[] county = data.indicesFromOne("county_idx");
        Vec floor = Vec.of(data.doubles("floor_measure"));
        return Model.of(m -> {
            Real sigmaY = m.param("sigma_y", halfNormal(1));
            Real sigmaAlpha = m.param("sigma_alpha", halfNormal(1));
            Real sigmaBeta = m.param("sigma_beta", halfNormal(1));
            Real muAlpha = m.param("mu_alpha", normal(0, 10));
            Real muBeta = m.param("mu_beta", normal(0, 10));
            Vec zAlpha = m.params("z_alpha", counties, normal(0, 1));
            Vec zBeta = m.params("z_beta", counties, normal(0, 1));
            Vec alpha = m.record("alpha", zAlpha.times(sigmaAlpha).plus(muAlpha));
            Vec beta = m.record("beta", zBeta.times(sigmaBeta).plus(muBeta));
            Vec mean = alpha.at(county).plus(floor.times(beta.at(county)));
            m.observe("log_radon", normal(mean, sigmaY), data.doubles("log_radon"));
        });
    }
}
