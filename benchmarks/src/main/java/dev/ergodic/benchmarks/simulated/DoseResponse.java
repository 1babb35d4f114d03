package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;
import org.apache.commons.rng.sampling.distribution.TSampler;

/** An assay of many compounds, each with a Hill curve of its own, and with outliers among the wells. */
final class DoseResponse {
    private static final int COMPOUNDS = 20;
    private static final int DOSES = 8;
    private static final int REPLICATES = 3;

    private DoseResponse() {}

    static Model model(DataFile data) {
        int compounds = data.integer("compounds");
        int[] compound = data.indicesFromOne("compound");
        Vec dose = Vec.of(data.doubles("dose"));
        return Model.of(m -> {
            Real baseline = m.param("baseline", normal(0, 20));
            Real muTop = m.param("mu_top", normal(100, 50));
            Real sdTop = m.param("sd_top", halfNormal(30));
            Real muEc50 = m.param("mu_ec50", normal(0, 3));
            Real sdEc50 = m.param("sd_ec50", halfNormal(2));
            Real muHill = m.param("mu_hill", normal(0, 0.5));
            Real sdHill = m.param("sd_hill", halfNormal(0.5));
            Real sigma = m.param("sigma", halfNormal(10));
            Vec top = m.params("top", compounds, normal(muTop, sdTop));
            Vec ec50 = m.params("ec50", compounds, logNormal(muEc50, sdEc50));
            Vec hill = m.params("z_hill", compounds, normal(0, 1))
                    .times(sdHill)
                    .plus(muHill)
                    .exp();
            Vec effect = top.at(compound)
                    .div(ec50.at(compound).div(dose).pow(hill.at(compound)).plus(1));
            m.observe("response", studentT(4, effect.plus(baseline), sigma), data.doubles("response"));
        });
    }

    static void simulate(SimulatedData data) {
        double[] top = data.normals(COMPOUNDS, 90, 20);
        double[] logEc50 = data.normals(COMPOUNDS, 0, 1);
        double[] logHill = data.normals(COMPOUNDS, 0.2, 0.25);
        ContinuousSampler noise = TSampler.of(data.random, 4);
        int rows = COMPOUNDS * DOSES * REPLICATES;
        int[] compound = new int[rows];
        double[] dose = new double[rows];
        double[] response = new double[rows];
        for (int i = 0; i < rows; i++) {
            int c = i / (DOSES * REPLICATES);
            compound[i] = c;
            dose[i] = 0.02 * Math.pow(3, i % DOSES);
            double effect = top[c] / (1 + Math.pow(Math.exp(logEc50[c]) / dose[i], Math.exp(logHill[c])));
            response[i] = 5 + effect + 6 * noise.sample();
        }
        data.put("N", rows).put("compounds", COMPOUNDS).putIndices("compound", compound);
        data.put("dose", dose).put("response", response);
    }
}
