package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import org.apache.commons.rng.sampling.distribution.AhrensDieterMarsagliaTsangGammaSampler;
import org.apache.commons.rng.sampling.distribution.ContinuousSampler;

/** Birds counted at sites by observers: a negative binomial regression with an exposure and crossed effects. */
final class CrossedCounts {
    private static final int ROWS = 400;
    private static final int SITES = 40;
    private static final int OBSERVERS = 15;
    private static final double SHAPE = 3;

    private CrossedCounts() {}

    static Model model(DataFile data) {
        return Model.of(m -> {
            Real alpha = m.param("alpha", normal(0, 5));
            Vec beta = m.params("beta", data.integer("K"), normal(0, 1));
            Real sdSite = m.param("sd_site", halfNormal(1));
            Real sdObserver = m.param("sd_observer", halfNormal(1));
            Real shape = m.param("shape", gamma(2, 0.2));
            Vec bySite = m.params("z_site", data.integer("sites"), normal(0, 1)).times(sdSite);
            Vec byObserver = m.params("z_observer", data.integer("observers"), normal(0, 1))
                    .times(sdObserver);
            Vec logMean = Mat.of(data.matrix("X"))
                    .times(beta)
                    .plus(alpha)
                    .plus(bySite.at(data.indicesFromOne("site")))
                    .plus(byObserver.at(data.indicesFromOne("observer")))
                    .plus(Vec.of(data.doubles("hours")).log());
            m.observe("count", negativeBinomialLog(logMean, shape), data.ints("count"));
        });
    }

    static void simulate(SimulatedData data) {
        double[] bySite = data.normals(SITES, 0, 0.6);
        double[] byObserver = data.normals(OBSERVERS, 0, 0.3);
        int[] site = data.random.ints(ROWS, 0, SITES).toArray();
        int[] observer = data.random.ints(ROWS, 0, OBSERVERS).toArray();
        double[] hours = data.random.doubles(ROWS, 0.5, 3).toArray();
        ContinuousSampler luck = AhrensDieterMarsagliaTsangGammaSampler.of(data.random, SHAPE, 1 / SHAPE);
        double[][] x = new double[ROWS][];
        int[] count = new int[ROWS];
        for (int i = 0; i < ROWS; i++) {
            x[i] = data.normals(3, 0, 1);
            double logRate = 1 + 0.4 * x[i][0] - 0.25 * x[i][1] + bySite[site[i]] + byObserver[observer[i]];
            count[i] = data.poisson(hours[i] * Math.exp(logRate) * luck.sample());
        }
        data.put("N", ROWS).put("K", 3).put("sites", SITES).put("observers", OBSERVERS);
        data.putIndices("site", site).putIndices("observer", observer);
        data.put("X", x).put("hours", hours).put("count", count);
    }
}
