package dev.ergodic.examples.howto;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Sampling;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.samplers.hamiltonian.Nuts;

/**
 * Does a drug lengthen remission from leukaemia? Some patients were still well when the study ended, so their times are
 * lower limits. The data is from the trial of 6-mercaptopurine by Freireich and others (1963).
 */
public final class Survival {
    private static final double[] TREATED = {
        6, 6, 6, 7, 10, 13, 16, 22, 23, 6, 9, 10, 11, 17, 19, 20, 25, 32, 32, 34, 35
    };
    private static final int[] STILL_WELL = {0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1};
    private static final double[] PLACEBO = {1, 1, 2, 2, 3, 4, 4, 5, 5, 8, 8, 8, 8, 11, 11, 12, 12, 15, 17, 22, 23};

    private Survival() {}

    /** Prints the summary. Times are in weeks. */
    public static void main(String[] arguments) {
        System.out.println(
                Sampling.of(model()).using(Nuts.defaults()).seed(1).run().summary());
    }

    static Model model() {
        return Model.of(m -> {
            Real shape = m.param("shape", gamma(2, 1));
            Real logScale = m.param("logScale", normal(2, 2));
            Real effect = m.param("effect", normal(0, 2));
            Distribution onDrug = weibull(shape, logScale.plus(effect).exp());
            m.observe("placebo", weibull(shape, logScale.exp()), PLACEBO);
            m.observe("treated", onDrug.rightCensored(STILL_WELL), TREATED);
            m.record("hazardRatio", effect.times(shape).negate().exp());
            m.record("wellAtSixMonths", onDrug.logSurvival(Real.of(26)).exp());
        });
    }
}
