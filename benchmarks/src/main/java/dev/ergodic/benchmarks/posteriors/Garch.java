package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.flat;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.uniform;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;

/** Returns whose variance remembers past shocks: GARCH(1, 1). */
final class Garch {
    private Garch() {}

    static Model model(DataFile data) {
        double[] y = data.doubles("y");
        return Model.of(m -> {
            Real mu = m.param("mu", flat());
            Real alpha0 = m.param("alpha0", flat().truncated(0, Double.POSITIVE_INFINITY));
            Real alpha1 = m.param("alpha1", uniform(0, 1));
            Real beta1 = m.param("beta1", flat().truncated(0, alpha1.negate().plus(1)));
            Vec variance = Recurrence.scan(
                    Real.of(data.number("sigma1")).square(),
                    Vec.of(y).slice(0, y.length - 1),
                    (last, x) -> alpha0.plus(alpha1.times(x.minus(mu).square())).plus(beta1.times(last)));
            m.observe("y", normal(mu, variance.sqrt()), y);
        });
    }
}
