package dev.ergodic.benchmarks.posteriors;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import java.util.List;
import java.util.function.Function;

/**
 * One posterior of posteriordb.
 *
 * @param name our short name, which the peers' programs share
 * @param id posteriordb's name: that of the data, a hyphen, and that of the model
 * @param model builds the model from the data; its variables have the names of the reference
 */
public record Posterior(String name, String id, Function<DataFile, Model> model) {
    /** Every posterior, in the order of the tables. */
    public static final List<Posterior> ALL = List.of(
            new Posterior("eight_schools", "eight_schools-eight_schools_noncentered", EightSchools::model),
            new Posterior("wells", "wells_data-wells_dae_inter_model", Wells::model),
            new Posterior("radon", "radon_all-radon_variable_intercept_slope_noncentered", Radon::model),
            new Posterior("kidiq", "kidiq-kidscore_interaction", KidIq::model),
            new Posterior("diamonds", "diamonds-diamonds", Diamonds::model),
            new Posterior("arK", "arK-arK", Autoregression::model),
            new Posterior("garch", "garch-garch11", Garch::model),
            new Posterior("gauss_mix", "low_dim_gauss_mix-low_dim_gauss_mix", GaussianMixture::model),
            new Posterior("hmm", "hmm_example-hmm_example", HiddenStates::model),
            new Posterior("gp_pois", "gp_pois_regr-gp_pois_regr", GaussianProcessCounts::model),
            new Posterior("irt", "irt_2pl-irt_2pl", ItemResponse::model),
            new Posterior("accel_gp", "mcycle_gp-accel_gp", Acceleration::model),
            new Posterior("lotka_volterra", "hudson_lynx_hare-lotka_volterra", LynxAndHare::model));

    /** The posterior with this short name, in any case. */
    public static Posterior named(String name) {
        for (Posterior posterior : ALL) {
            if (posterior.name.equalsIgnoreCase(name)) {
                return posterior;
            }
        }
        throw new IllegalArgumentException("no posterior is called " + name + "; there are " + ALL);
    }

    @Override
    public String toString() {
        return name;
    }
}
