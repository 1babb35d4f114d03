package dev.ergodic.benchmarks.features;

import dev.ergodic.benchmarks.jmh.Method;
import dev.ergodic.benchmarks.jmh.Subject;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.metropolis.DensityRatio;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.StateMetropolis;
import dev.ergodic.samplers.metropolis.StateSpace;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Each sampler on one thread, from its plan to its summary. */
final class SamplerFeatures {
    private static final int USUAL_DRAWS = 1000;

    private SamplerFeatures() {}

    static List<Feature> all() {
        List<Feature> features = new ArrayList<>();
        for (Method method : Method.values()) {
            String name = method.name().toLowerCase(Locale.ROOT).replace('_', '-');
            if (method == Method.GRID) {
                features.add(byDraws(name + "/model", 65_536, method.plan(new Subject(2, true))));
                features.add(byDraws(name + "/lambda", 65_536, method.plan(new Subject(2, false))));
                continue;
            }
            if (method != Method.MONTE_CARLO) {
                features.add(byDimension(name + "/model", method, true));
            }
            features.add(byDimension(name + "/lambda", method, false));
            if (method != Method.POSTERIOR_MODE && method != Method.NESTED_SAMPLING) {
                Feature longer = byDraws(name + "/draws", usualDraws(method), method.plan(new Subject(2, false)));
                features.add(method == Method.SVGD ? longer.growing(Growth.QUADRATIC) : longer);
            }
        }
        features.addAll(withoutModels());
        return features;
    }

    /** The samplers that run only on code of the user's own. */
    private static List<Feature> withoutModels() {
        DensityRatio bell = DensityRatio.of(1, (a, b) -> Math.exp(b[0] * b[0] - a[0] * a[0]));
        Metropolis box = Metropolis.symmetric((x, random) -> x[0] += random.nextDouble(-1, 1));
        StateSpace<Integer> counts = StateSpace.of(0, n -> -0.1 * Math.abs(n));
        StateMetropolis<Integer> hop = Metropolis.overStates((n, random) -> n + random.nextInt(-20, 21));
        var conditionals = Gibbs.sweep()
                .draw(0, (_, random) -> Variates.normal(random))
                .draw(1, (_, random) -> Variates.normal(random));
        return List.of(
                byDraws("ratio/draws", 10_000, Sampling.of(bell).using(box.onRatio())),
                byDraws("states/draws", 10_000, Sampling.of(counts).using(hop)),
                byDraws(
                        "conditionals/draws",
                        10_000,
                        Sampling.of(Targets.gaussian(2)).using(conditionals)));
    }

    private static Feature byDimension(String name, Method method, boolean asModel) {
        return new Feature(name, usualDimension(method), "dimensions", growth(method), d -> {
            Plan<?> plan = method.plan(new Subject(d, asModel));
            return summarised(usualDraws(method) < USUAL_DRAWS ? plan.draws(usualDraws(method)) : plan);
        });
    }

    private static Growth growth(Method method) {
        return switch (method) {
            case RIEMANNIAN_HMC, H2MC -> Growth.CUBIC_EVALUATIONS;
            case LAPLACE -> Growth.QUADRATIC;
            default -> Growth.LINEAR_EVALUATIONS;
        };
    }

    /** Fewer than the default where a draw is many steps, or a particle that meets all the others. */
    private static int usualDraws(Method method) {
        return switch (method) {
            case SGLD, SG_ZIG_ZAG, SG_BOUNCY_PARTICLE -> 100;
            case SVGD -> 30;
            default -> USUAL_DRAWS;
        };
    }

    private static int usualDimension(Method method) {
        return switch (method) {
            case ENSEMBLE, RIEMANNIAN_HMC, H2MC, PARALLEL_TEMPERING, SMC, NESTED_SAMPLING, SVGD -> 2;
            case SGLD, SG_ZIG_ZAG, SG_BOUNCY_PARTICLE, ZIG_ZAG, SLICE -> 2;
            default -> 10;
        };
    }

    /** The summary sorts the draws. */
    static Feature byDraws(String name, int draws, Plan<?> plan) {
        return new Feature(
                name,
                draws,
                "draws",
                Growth.SORTING,
                n -> summarised(plan.draws(n).threads(1).seed(1)));
    }

    static Feature.Task summarised(Plan<?> plan) {
        return () -> {
            Result result = plan.run();
            result.summary();
            return result;
        };
    }
}
