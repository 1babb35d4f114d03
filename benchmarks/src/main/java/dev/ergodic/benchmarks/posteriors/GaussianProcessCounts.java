package dev.ergodic.benchmarks.posteriors;

import static dev.ergodic.model.Distributions.gamma;
import static dev.ergodic.model.Distributions.halfNormal;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.poissonLog;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Covariances;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;

/** Counts whose log rate is a Gaussian process. */
final class GaussianProcessCounts {
    private GaussianProcessCounts() {}

    static Model model(DataFile data) {
        Mat distances = Covariances.distances(data.doubles("x"));
        return Model.of(m -> {
            Real rho = m.param("rho", gamma(25, 4));
            Real alpha = m.param("alpha", halfNormal(2));
            Vec z = m.params("z", distances.rows(), normal(0, 1));
            Mat covariance =
                    Covariances.squaredExponential(distances, alpha, rho).plusDiagonal(1e-10);
            m.observe("k", poissonLog(m.record("f", covariance.cholesky().times(z))), data.ints("k"));
        });
    }
}
