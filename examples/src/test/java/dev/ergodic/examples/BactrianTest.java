package dev.ergodic.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.samplers.tempering.TemperedChains;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Runs the code of docs/writing-a-sampler.md. Estimates must lie within five of their standard errors. */
class BactrianTest {
    @Test
    void runsAlone() {
        Chains fit = Sampling.of(Targets.ridge())
                .using(new Bactrian())
                .thin(50)
                .seed(1)
                .run();
        VariableSummary x = fit.summary().get("x[0]");
        assertThat(x.essBulk()).isGreaterThan(400);
        assertThat(x.mean()).isCloseTo(0, within(5 * x.mcseMean()));
        assertThat(x.sd()).isCloseTo(2, within(5 * x.mcseSd()));
        assertThat(fit.acceptanceRate()).isBetween(0.2, 0.4);
    }

    @Test
    void passesTheCheck() {
        SamplerCheck.of(new Bactrian(), Targets.skewed(2)).run().assertPassed();
        SamplerCheck.of(new Bactrian(), Targets.skewed(20)).run().assertPassed();
    }

    @Test
    void runsUnderTemperingAndSmc() {
        var modes = Sampling.of(Tempered.of(Targets.unequalModes(2), Reference.normal(2, 6)));
        TemperedChains chains =
                modes.using(ParallelTempering.of(new Bactrian())).seed(1).run();
        WeightedDraws particles = modes.using(Smc.of(new Bactrian())).seed(1).run();

        for (Result fit : List.of(chains, particles)) {
            VariableSummary x = fit.summary().get("x[0]");
            // A run that found one mode only would be off by 2 or by 8.
            assertThat(x.mcseMean()).isLessThan(0.3);
            assertThat(x.mean()).isCloseTo(-3, within(5 * x.mcseMean()));
        }
        assertThat(chains.logEvidence()).isCloseTo(0, within(5 * chains.logEvidenceError()));
        assertThat(particles.logEvidence()).isCloseTo(0, within(5 * particles.logEvidenceError()));
    }
}
