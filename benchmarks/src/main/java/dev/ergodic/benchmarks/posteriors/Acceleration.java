package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.halfStudentT;
import static dev.ergodic.model.Distributions.inverseGamma;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.studentT;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelBuilder;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** A helmet's acceleration in a crash: its mean and its log noise are Gaussian processes, in a basis of sines. */
final class Acceleration {
    private Acceleration() {}

    static Model model(DataFile data) {
        return Model.of(m -> {
            Vec mean = m.param("Intercept", studentT(3, -13, 36)).plus(process(m, data, "_1"));
            Vec logNoise = m.param("Intercept_sigma", studentT(3, 0, 10)).plus(process(m, data, "_sigma_1"));
            m.observe("Y", normal(mean, logNoise.exp()), data.doubles("Y"));
        });
    }

    private static Vec process(ModelBuilder m, DataFile data, String suffix) {
        Vec frequencies = Vec.of(data.flattened("slambda" + suffix));
        Real sd = m.param("sdgp" + suffix, halfStudentT(3, 36));
        Real length = m.param("lscale" + suffix, inverseGamma(1.124909, 0.0177));
        Vec z = m.params("zgp" + suffix, frequencies.length(), normal(0, 1));
        Vec decay = frequencies.square().times(-0.25).times(length.square()).exp();
        Vec weights = decay.times(sd.times(length.times(Math.sqrt(2 * Math.PI)).sqrt()))
                .times(z);
        return Mat.of(data.matrix("Xgp" + suffix)).times(weights);
    }
}
