package dev.ergodic.examples.howto;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;

/** Which of two pages sells better, and by how much? The counts are invented. */
public final class AbTest {
    private AbTest() {}

    /** Prints the summary, and the probability that B is the better. */
    public static void main(String[] arguments) {
        Chains fit = fit(1200, 54, 1180, 73);
        System.out.println(fit.summary());
        System.out.printf("B is better with probability %.2f%n", probabilityThatBIsBetter(fit));
    }

    static Chains fit(int visitsA, int salesA, int visitsB, int salesB) {
        Model test = Model.of(m -> {
            Real a = m.param("rateA", beta(1, 1));
            Real b = m.param("rateB", beta(1, 1));
            m.observe("salesA", binomial(visitsA, a), salesA);
            m.observe("salesB", binomial(visitsB, b), salesB);
            m.record("lift", b.div(a).minus(1));
        });
        return Sampling.of(test).using(Nuts.defaults()).seed(1).run();
    }

    static double probabilityThatBIsBetter(Chains fit) {
        double[] lift = fit.pooled("lift");
        return (double) Arrays.stream(lift).filter(each -> each > 0).count() / lift.length;
    }
}
