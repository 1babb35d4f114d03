package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;

/** Stochastic volatility: returns whose log variance is a stationary autoregression, in non-centred form. */
final class Volatility {
    private static final int DAYS = 400;

    private Volatility() {}

    static Model model(DataFile data) {
        double[] returns = data.doubles("y");
        return Model.of(m -> {
            Real level = m.param("level", normal(0, 2));
            Real persistence = m.param("persistence", beta(10, 2));
            Real sigma = m.param("sigma", halfNormal(1));
            Real stationarySd = sigma.div(Real.of(1).minus(persistence.square()).sqrt());
            Real first = m.param("first", normal(0, 1)).times(stationarySd);
            Vec shocks = m.params("z", returns.length - 1, normal(0, 1)).times(sigma);
            Vec deviations = Recurrence.scan(
                    first, shocks, (last, shock) -> last.times(persistence).plus(shock));
            m.observe("y", normal(0, deviations.plus(level).times(0.5).exp()), returns);
        });
    }

    static void simulate(SimulatedData data) {
        double[] returns = new double[DAYS];
        double deviation = data.normal(0, 0.3 / Math.sqrt(1 - 0.92 * 0.92));
        for (int day = 0; day < DAYS; day++) {
            returns[day] = data.normal(0, Math.exp((deviation - 1) / 2));
            deviation = data.normal(0.92 * deviation, 0.3);
        }
        data.put("N", DAYS).put("y", returns);
    }
}
