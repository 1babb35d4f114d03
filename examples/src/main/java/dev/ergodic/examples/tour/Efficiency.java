package dev.ergodic.examples.tour;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** How well a sampler with fixed settings explores N(0, I), from four exact starts. */
record Efficiency(double essPerEvaluation, double acceptance) {
    static final List<Integer> DIMENSIONS = List.of(1, 2, 4, 8, 16, 32, 64, 128, 256);

    static Efficiency of(MarkovSampler<? super GradientLogDensity> sampler, int d, int steps, int thin, long seed) {
        String[] watched = IntStream.range(0, Math.min(d, 16))
                .mapToObj(i -> "x[" + i + "]")
                .toArray(String[]::new);
        Chains fit = Sampling.of(Targets.gaussian(d).startingFromExactDraws())
                .using(sampler)
                .warmup(0)
                .draws(steps / thin)
                .thin(thin)
                .keep(watched)
                .seed(seed)
                .run();
        double ess = Arrays.stream(watched)
                        .flatMap(name -> Arrays.stream(fit.values(name)))
                        .mapToDouble(Measures::ess)
                        .sum()
                / watched.length;
        return new Efficiency(ess / (fit.densityEvaluations() + fit.gradientEvaluations()), fit.acceptanceRate());
    }
}
