package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.HiddenMarkov;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Vec;

/** Weekly counts whose rate is low, middling or high: a hidden Markov model with Poisson emissions. */
final class Regimes {
    private static final int WEEKS = 500;
    private static final double[] RATES = {2, 7, 16};

    private Regimes() {}

    static Model model(DataFile data) {
        Vec count = Vec.of(data.ints("count"));
        return Model.of(m -> {
            Vec rate = m.params("rate", 3, logNormal(2, 1).ordered());
            Mat moves = Mat.ofRows(
                    m.params("from_low", 3, dirichlet(Vec.of(4.0, 1.0, 1.0))),
                    m.params("from_middle", 3, dirichlet(Vec.of(1.0, 4.0, 1.0))),
                    m.params("from_high", 3, dirichlet(Vec.of(1.0, 1.0, 4.0))));
            HiddenMarkov chain = HiddenMarkov.of(Vec.filled(3, 1.0 / 3), moves);
            m.factor("count", chain.logLikelihood(k -> poisson(rate.get(k)).logDensity(count)));
        });
    }

    static void simulate(SimulatedData data) {
        int[] count = new int[WEEKS];
        int state = 0;
        for (int week = 0; week < WEEKS; week++) {
            if (data.random.nextDouble() < 0.12) {
                state = (state + 1 + data.random.nextInt(2)) % 3;
            }
            count[week] = data.poisson(RATES[state]);
        }
        data.put("N", WEEKS).put("count", count);
    }
}
