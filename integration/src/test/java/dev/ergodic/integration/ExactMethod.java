package dev.ergodic.integration;

import dev.ergodic.core.Plan;
import dev.ergodic.core.Target;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;

/**
 * An entry of {@link ExactMethods}.
 *
 * @param check the check in a given dimension, with its steps not yet set
 * @param steps what an ordinary build spends on each statistical test
 * @param kernels what the test for slight bias runs
 * @param biasDraws how many draws that test takes from each
 */
record ExactMethod(
        String name,
        IntFunction<SamplerCheck> check,
        int steps,
        List<ChainSampler<? super ThirdOrderLogDensity>> kernels,
        int biasDraws) {
    private static final int BIAS_DRAWS = 4_000_000;

    /** A Markov kernel, checked on {@link Targets#skewed}. */
    static ExactMethod kernel(String name, ChainSampler<? super ThirdOrderLogDensity> sampler, int steps) {
        return kernelOfDimension(name, dimension -> sampler, steps);
    }

    /** A Markov kernel whose settings depend on the dimension. */
    static ExactMethod kernelOfDimension(
            String name, IntFunction<ChainSampler<? super ThirdOrderLogDensity>> samplers, int steps) {
        return new ExactMethod(
                name,
                d -> SamplerCheck.of(samplers.apply(d), Targets.skewed(d)),
                steps,
                List.of(samplers.apply(2)),
                BIAS_DRAWS);
    }

    /** Any other method, as {@code target -> Sampling.of(target).using(...)}, checked on {@link Targets#skewed}. */
    static ExactMethod plan(String name, Function<Target<ThirdOrderLogDensity>, Plan<?>> planner, int draws) {
        return custom(name, d -> SamplerCheck.ofPlan(planner, Targets.skewed(d)), draws);
    }

    /** A method that needs a target of its own in each dimension. */
    static ExactMethod custom(String name, IntFunction<SamplerCheck> check, int steps) {
        return new ExactMethod(name, check, steps, List.of(), BIAS_DRAWS);
    }

    /** Also tests this variant for slight bias, on a normal law in the plane whose smallest principal sd is 0.78. */
    ExactMethod largeStep(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        List<ChainSampler<? super ThirdOrderLogDensity>> more = new ArrayList<>(kernels);
        more.add(sampler);
        return new ExactMethod(name, check, steps, more, biasDraws);
    }

    /** Shortens the test for slight bias, for a kernel that could not make 4 million draws in about 10 s. */
    ExactMethod biasDraws(int draws) {
        return new ExactMethod(name, check, steps, kernels, draws);
    }
}
