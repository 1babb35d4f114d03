package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** Whether households switched wells: a logistic regression with interactions (Gelman and Hill 2007). */
final class Wells {
    private Wells() {}

    static Model model(DataFile data) {
        double[] d = Design.centred(data.doubles("dist"), 100);
        double[] a = Design.centred(data.doubles("arsenic"), 1);
        double[] e = Design.centred(data.doubles("educ"), 4);
        Mat x = Design.rows(d.length, i -> new double[] {d[i], a[i], e[i], d[i] * a[i], d[i] * e[i], a[i] * e[i]});
        return Model.of(m -> {
            Real alpha = m.param("alpha", flat());
            Vec beta = m.params("beta", 6, flat());
            m.observe("switched", bernoulliLogit(x.times(beta).plus(alpha)), data.ints("switched"));
        });
    }
}
