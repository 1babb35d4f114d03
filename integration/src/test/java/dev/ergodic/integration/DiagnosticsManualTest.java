package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.diagnostics.Ess;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.Mcse;
import dev.ergodic.diagnostics.ModelComparison;
import dev.ergodic.diagnostics.Rhat;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.targets.Targets;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The examples of docs/diagnostics.md. */
class DiagnosticsManualTest {
    @Test
    void summariesAndSingleStatistics() {
        Chains fit =
                Sampling.of(Targets.standard()).using(Nuts.defaults()).seed(1).run();

        Summary summary = fit.summary();
        VariableSummary x = summary.get("x[0]");
        double[] interval = x.quantiles(0.025, 0.975);
        boolean trusted = summary.converged() && !summary.approximate();

        double[][] chains = fit.values("x[0]");
        double ess = Ess.bulk(chains);
        double rhat = Rhat.of(chains);
        Summary ofMyDraws = Summary.ofChains(List.of("x"), new double[][][] {chains});

        assertThat(trusted).isEqualTo(summary.problems().stream().noneMatch(Problem::isFailure));
        assertThat(interval[1]).isCloseTo(1.96, within(5 * Mcse.quantile(chains, 0.975)));
        assertThat(ess).isEqualTo(x.essBulk());
        assertThat(rhat).isEqualTo(ofMyDraws.get("x").rhat());
    }

    @Test
    void comparingModels() {
        double[][] pooledLogLikelihood =
                Stream.generate(() -> new double[] {-2, -3}).limit(100).toArray(double[][]::new);
        double[][] groupedLogLikelihood =
                Stream.generate(() -> new double[] {-1, -2}).limit(100).toArray(double[][]::new);

        Loo pooled = Loo.of(pooledLogLikelihood);
        Loo grouped = Loo.of(groupedLogLikelihood);
        ModelComparison ranking = ModelComparison.of(Map.of("pooled", pooled, "grouped", grouped));

        assertThat(ranking.best()).isEqualTo("grouped");
    }
}
