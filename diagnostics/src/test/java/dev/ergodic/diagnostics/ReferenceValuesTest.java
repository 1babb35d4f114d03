package dev.ergodic.diagnostics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReferenceValuesTest {
    static List<String> chainVariables() {
        return Fixtures.variables("chains");
    }

    private static void check(String file, String variable, String statistic, double actual) {
        double expected = Fixtures.expected(file, variable, statistic);
        if (Double.isNaN(expected)) {
            assertThat(actual).as(statistic).isNaN();
        } else {
            double tolerance = (statistic.equals("rhat") ? 1e-4 : 1e-8) * Math.abs(expected);
            assertThat(actual).as(variable + " " + statistic).isCloseTo(expected, within(tolerance));
        }
    }

    @ParameterizedTest
    @MethodSource("chainVariables")
    void chainsMatchPosterior(String name) {
        double[][] chains = Fixtures.chains(name);
        // A used analysis must keep nothing of its earlier variable.
        ChainAnalysis analysis = ChainAnalysis.of(Fixtures.chains("ar_0.999"));
        assertThat(analysis.essBulk()).isLessThan(10);
        analysis.load(chains);
        check("chains", name, "mean", analysis.mean());
        check("chains", name, "sd", analysis.sd());
        check("chains", name, "q5", analysis.quantile(0.05));
        check("chains", name, "q50", analysis.quantile(0.5));
        check("chains", name, "q95", analysis.quantile(0.95));
        check("chains", name, "ess_bulk", analysis.essBulk());
        check("chains", name, "rhat", Rhat.of(chains));
        check("chains", name, "ess_tail", Ess.tail(chains));
        check("chains", name, "ess_mean", Ess.mean(chains));
        check("chains", name, "ess_unsplit", Ess.unsplit(chains));
        check("chains", name, "mcse_mean", Mcse.mean(chains));
        check("chains", name, "mcse_sd", Mcse.sd(chains));
        check("chains", name, "mcse_q5", Mcse.quantile(chains, 0.05));
        check("chains", name, "ess_bulk_first_chain", Ess.bulk(chains[0]));
    }

    @Test
    void smoothedWeightsMatchLoo() {
        assertThat(Fixtures.variables("log-weights")).hasSize(4).allSatisfy(name -> {
            double[] logWeights = Fixtures.column("log-weights", name);
            Psis psis = Psis.of(logWeights);
            double largest =
                    Arrays.stream(LogWeights.normalize(psis.logWeights())).max().orElseThrow();
            check("log-weights", name, "kish_ess", Ess.kish(logWeights));
            check("log-weights", name, "pareto_k", psis.paretoK());
            check("log-weights", name, "smoothed_ess", Ess.kish(psis.logWeights()));
            check("log-weights", name, "largest_smoothed_weight", largest);
        });
    }

    @Test
    void crossValidationMatchesLoo() {
        Loo loo = Loo.of(Fixtures.rows("log-likelihood"));
        for (int i = 0; i < 12; i++) {
            check("log-likelihood", "y" + (i + 1), "elpd_loo", loo.pointwise()[i]);
            check("log-likelihood", "y" + (i + 1), "p_loo", loo.pointwiseEffectiveParameters()[i]);
            check("log-likelihood", "y" + (i + 1), "pareto_k", loo.paretoK()[i]);
        }
        assertThat(loo.unreliableObservations()).containsExactly(11);
        assertThat(loo.toString()).contains("NOT RELIABLE", "observation 11");
    }
}
