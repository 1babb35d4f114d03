package dev.ergodic.examples.howto;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;

/** Forecasts a series that is drawn back to its level. It is simulated: level 20, persistence 0.7, noise 1.5. */
public final class Forecast {
    static final double[] DEMAND = {
        21.9, 23.5, 22.6, 20.7, 18.8, 19.2, 17.9, 16.4, 17.8, 18.6, 19.9, 18.5, 19.0, 19.2, 17.2, 18.8, 19.7, 23.3,
        22.6, 21.6, 23.0, 22.4, 23.0, 21.6, 21.4, 22.5, 22.8, 22.2, 19.9, 20.6, 20.5, 21.5, 21.3, 22.6, 21.7, 21.5,
        22.1, 19.8, 19.3, 18.7, 22.1, 21.3, 21.9, 22.3, 21.2, 18.5, 20.4, 19.7, 20.8, 18.6, 18.4, 20.8, 22.7, 19.9,
        17.9, 18.5, 20.0, 20.3, 20.6, 19.0
    };

    private Forecast() {}

    /** Prints the summary, and the forecast for each of six steps with its 90% interval. */
    public static void main(String[] arguments) {
        Model model = model(DEMAND, 6);
        Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
        System.out.println(fit.summary());
        double[][] bands = model.predict(fit).quantiles("ahead", 0.05, 0.5, 0.95);
        for (int step = 0; step < bands[0].length; step++) {
            System.out.printf(
                    "%d ahead: %.1f (%.1f to %.1f)%n", step + 1, bands[1][step], bands[0][step], bands[2][step]);
        }
    }

    static Model model(double[] y, int horizon) {
        return Model.of(m -> {
            Real level = m.param("level", normal(20, 10));
            Real persistence = m.param("persistence", uniform(-1, 1));
            Real noise = m.param("noise", halfNormal(5));
            m.observe(
                    "first",
                    normal(level, noise.div(persistence.square().oneMinus().sqrt())),
                    y[0]);
            Vec before = Vec.of(y).slice(0, y.length - 1);
            m.observe(
                    "y",
                    normal(before.minus(level).times(persistence).plus(level), noise),
                    Vec.of(y).slice(1, y.length));

            Real last = Real.of(y[y.length - 1]);
            for (int step = 0; step < horizon; step++) {
                last = m.predict(
                        "ahead[" + step + "]",
                        normal(last.minus(level).times(persistence).plus(level), noise));
            }
        });
    }
}
