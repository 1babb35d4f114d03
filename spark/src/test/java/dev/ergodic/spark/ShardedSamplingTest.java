package dev.ergodic.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.approximate.LaplaceApproximation;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class ShardedSamplingTest {
    /** Four standard errors: a false alarm once in 15,000. */
    @Test
    void nutsFromLaplaceFindsTheKnownPosteriorInFewPasses() {
        var sales = Sparks.table(Sparks.local(), Shops.SCHEMA, Shops.rows(1));
        try (ShardedModel model = ShardedModel.of(sales, rows -> Shops.model(rows.doubles("takings")))) {
            LaplaceApproximation laplace = Sampling.of(model)
                    .using(Laplace.defaults())
                    .startFrom(model.mode())
                    .chains(1)
                    .draws(100)
                    .seed(1)
                    .run();
            Chains exact = Sampling.of(model)
                    .using(Nuts.defaults().metric(Metrics.ofCovariance(laplace.covariance())))
                    .startFrom(laplace)
                    .chains(2)
                    .warmup(30)
                    .draws(100)
                    .seed(1)
                    .run();
            double precision = 1 + Shops.DAYS;
            assertThat(laplace.covariance()[0][0]).isCloseTo(1 / precision, within(1e-6));
            VariableSummary mu = exact.summary().get("mu");
            assertThat(mu.mean())
                    .isCloseTo(Arrays.stream(Shops.takings(0)).sum() / precision, within(4 * mu.mcseMean()));
            assertThat(model.passes()).isLessThan(1200);
        }
    }
}
