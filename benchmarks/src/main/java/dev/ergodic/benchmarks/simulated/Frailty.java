package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Vectors;
import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** Censored Weibull lifetimes, with predictors and an effect for each clinic. */
final class Frailty {
    private static final int PATIENTS = 800;
    private static final int CLINICS = 25;
    private static final int PREDICTORS = 4;
    private static final double FOLLOW_UP = 4;

    private Frailty() {}

    static Model model(DataFile data) {
        int[] censored = data.ints("censored");
        return Model.of(m -> {
            Real shape = m.param("shape", gamma(2, 1));
            Real base = m.param("base", normal(0, 2));
            Real sigma = m.param("sigma", halfNormal(1));
            Vec beta = m.params("beta", PREDICTORS, normal(0, 1));
            Vec clinics = m.params("z", CLINICS, normal(0, 1)).times(sigma).plus(base);
            Vec logScale = Mat.of(data.matrix("X")).times(beta).plus(clinics.at(data.indicesFromOne("clinic")));
            m.observe("time", weibull(shape, logScale.exp()).rightCensored(censored), data.doubles("time"));
        });
    }

    static void simulate(SimulatedData data) {
        double[] effects = data.normals(CLINICS, 1, 0.4);
        double[] beta = data.normals(PREDICTORS, 0, 0.3);
        double[][] predictors = new double[PATIENTS][];
        int[] clinic = new int[PATIENTS];
        int[] censored = new int[PATIENTS];
        double[] time = new double[PATIENTS];
        for (int i = 0; i < PATIENTS; i++) {
            predictors[i] = data.normals(PREDICTORS, 0, 1);
            clinic[i] = data.random.nextInt(CLINICS);
            double logScale = effects[clinic[i]] + Vectors.dot(beta, predictors[i]);
            double lifetime = Math.exp(logScale) * Math.pow(-Math.log1p(-data.random.nextDouble()), 1 / 1.4);
            censored[i] = lifetime > FOLLOW_UP ? 1 : 0;
            time[i] = Math.min(lifetime, FOLLOW_UP);
        }
        data.put("N", PATIENTS).put("clinics", CLINICS).put("K", PREDICTORS).put("X", predictors);
        data.putIndices("clinic", clinic).put("censored", censored).put("time", time);
    }
}
