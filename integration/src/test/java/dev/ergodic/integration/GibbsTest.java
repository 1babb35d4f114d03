package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.samplers.gibbs.ConditionalGibbs;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import org.junit.jupiter.api.Test;

class GibbsTest {
    /** On the ridge, each coordinate is N(0.95·other, 0.39) given the other. */
    private static Gibbs.Conditional given(int other) {
        return (x, random) -> 0.95 * x[other] + Math.sqrt(0.39) * Variates.normal(random);
    }

    @Test
    void conditionalsAloneOrAmongKernelsAreExact() {
        KnownTarget<ThirdOrderLogDensity> ridge = Targets.ridge();
        ConditionalGibbs<LogDensity> half = Gibbs.sweep().draw(0, given(1));
        SamplerCheck.of(half.draw(1, given(0)), ridge).steps(400_000).run().assertPassed();
        SamplerCheck.of(half.update(RandomWalk.defaults(), 1), ridge)
                .steps(400_000)
                .run()
                .assertPassed();
        SamplerCheck.of(half.update(Nuts.defaults(), 1), ridge)
                .steps(100_000)
                .run()
                .assertPassed();
    }

    @Test
    void aBlockIsWrittenInTheOrderOfItsCoordinates() {
        KnownTarget<?> banana = Targets.banana();
        double[] exact = new double[2];
        ConditionalGibbs<LogDensity> joint = Gibbs.sweep().draw(new int[] {1, 0}, (_, random, block) -> {
            banana.draw(random, exact);
            block[0] = exact[1];
            block[1] = exact[0];
        });
        Truth.assertMoments(
                Sampling.of(LogDensity.of(2, _ -> 0))
                        .using(joint)
                        .draws(10_000)
                        .seed(1)
                        .run(),
                banana);
    }

    @Test
    void eachBlockIsTunedToItsOwnAcceptance() {
        Gibbs<LogDensity> sweep = Gibbs.sweep()
                .update(RandomWalk.defaults().targetAcceptance(0.5), 0)
                .update(RandomWalk.defaults().targetAcceptance(0.7), 1, 2);
        Chains chains = Sampling.of(Targets.correlatedGaussian(3))
                .using(sweep)
                .draws(5000)
                .seed(1)
                .run();
        assertThat(chains.acceptanceRate()).isCloseTo(0.6, within(0.06));
    }

    @Test
    void aBlocksDivergencesReachTheResult() {
        Gibbs<GradientLogDensity> sweep = Gibbs.sweep()
                .update(Nuts.defaults().unitMetric().stepSize(50), 0)
                .update(Slice.defaults(), 1);
        assertThat(Sampling.of(Targets.standard())
                        .using(sweep)
                        .warmup(0)
                        .seed(1)
                        .run()
                        .divergences())
                .isGreaterThan(1000);
    }

    @Test
    void aBlockSeesItsPartOfEveryDerivative() {
        ThirdOrderLogDensity whole = Targets.funnel(3).evaluator();
        double[] x = {0.3, -0.8, 1.5};
        double[][] hessian = new double[3][3];
        double[] third = new double[3];
        whole.logDensityAndHessian(x, new double[3], hessian);
        whole.contractThirdDerivatives(x, new double[][] {{3, 0, 2}, {0, 0, 0}, {2, 0, 1}}, third);
        double[][] blockHessian = new double[2][2];
        double[] blockThird = new double[2];
        MarkovSampler<ThirdOrderLogDensity> probe = (block, _) -> (point, _, _) -> {
            block.logDensityAndHessian(point.position(), new double[2], blockHessian);
            block.contractThirdDerivatives(point.position(), new double[][] {{1, 2}, {2, 3}}, blockThird);
        };
        Sampling.of(whole)
                .using(Gibbs.sweep().update(probe, 2, 0).update(Slice.defaults(), 1))
                .startAt(x)
                .chains(1)
                .warmup(0)
                .draws(1)
                .run();
        assertThat(blockHessian).isDeepEqualTo(new double[][] {
            {hessian[2][2], hessian[2][0]}, {hessian[0][2], hessian[0][0]}
        });
        assertThat(blockThird).containsExactly(third[2], third[0]);
    }

    @Test
    void conditionalsAreNoMarkovSampler() {
        assertThat(MarkovSampler.class.isAssignableFrom(ConditionalGibbs.class)).isFalse();
    }

    @Test
    void badBlocksAreNamed() {
        var sampling = Sampling.of(Targets.gaussian(3));
        Gibbs<LogDensity> partial = Gibbs.sweep().update(Slice.defaults(), 0, 2);
        assertThatThrownBy(sampling.using(partial)::run).hasMessageContaining("coordinate 1 is in no block");
        assertThatThrownBy(sampling.using(partial.update(Slice.defaults(), 3))::run)
                .hasMessageContaining("coordinate 3");
        assertThatThrownBy(() -> partial.update(Slice.defaults(), 1, 1)).hasMessageContaining("twice");
        assertThatThrownBy(sampling.using(partial.draw(1, (_, _) -> Double.NaN))::run)
                .hasMessageContaining("coordinate 1 gave NaN");
    }
}
