package dev.ergodic.examples.howto;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.ModelComparison;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import java.util.Map;

/** Do daily support tickets vary more than a Poisson law allows? They are simulated, with mean 6 and variance 24. */
public final class CompareModels {
    private static final int[] TICKETS = {
        2, 7, 5, 0, 5, 23, 7, 7, 1, 2, 8, 4, 4, 3, 8, 14, 4, 6, 3, 13, 9, 1, 4, 4, 0, 7, 5, 22, 11, 12, 13, 7, 12, 1, 6,
        10, 0, 4, 4, 3, 4, 6, 3, 6, 1, 20, 16, 5, 4, 14, 6, 3, 12, 10, 7, 15, 11, 2, 15, 19
    };

    private CompareModels() {}

    /** Prints each model's cross-validation and a predictive check, and then their ranking. */
    public static void main(String[] arguments) {
        System.out.println(compare());
    }

    static ModelComparison compare() {
        Model steady = Model.of(m -> m.observe("tickets", poisson(m.param("mean", gamma(2, 0.2))), TICKETS));
        Model bursty = Model.of(m -> {
            Real mean = m.param("mean", gamma(2, 0.2));
            m.observe("tickets", negativeBinomial(mean, m.param("shape", gamma(2, 0.2))), TICKETS);
        });
        return ModelComparison.of(Map.of("steady", check(steady), "bursty", check(bursty)));
    }

    private static Loo check(Model model) {
        Chains fit = Sampling.of(model).using(Nuts.defaults()).seed(1).run();
        double busiest = model.predict(fit)
                .pValue("tickets", days -> Arrays.stream(days).max().orElseThrow());
        Loo loo = model.loo(fit);
        System.out.printf(
                "%s%n%s%nReplicas with a busier day: %.0f%%%n%n", fit.summary().verdict(), loo, 100 * busiest);
        return loo;
    }
}
