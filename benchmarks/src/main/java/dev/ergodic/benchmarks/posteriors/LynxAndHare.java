package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.logNormal;
import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Ode;
import dev.ergodic.model.Vec;

/** Prey and predators that follow the equations of Lotka and Volterra, counted with error. */
final class LynxAndHare {
    private LynxAndHare() {}

    static Model model(DataFile data) {
        return Model.of(m -> {
            Distribution rates = normal(Vec.of(1, 0.05, 1, 0.05), Vec.of(0.5, 0.05, 0.5, 0.05));
            Vec theta = m.params("theta", 4, rates.truncated(0, Double.POSITIVE_INFINITY));
            Vec start = m.params("z_init", 2, logNormal(Math.log(10), 1));
            Vec sigma = m.params("sigma", 2, logNormal(-1, 1));
            Ode populations = Ode.of((t, z) -> z.times(Vec.of(
                    theta.get(0).minus(theta.get(1).times(z.get(1))),
                    theta.get(3).times(z.get(0)).minus(theta.get(2)))));
            Mat z = populations.solve(start, 0, data.doubles("ts"));
            m.observe("y_init", logNormal(start.log(), sigma), data.doubles("y_init"));
            m.observe("y", logNormal(z.log(), sigma.asRows(z.rows())), data.matrix("y"));
        });
    }
}
