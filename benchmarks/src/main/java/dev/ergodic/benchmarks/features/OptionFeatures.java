package dev.ergodic.benchmarks.features;

import static dev.ergodic.benchmarks.features.Evaluations.covariance;
import static dev.ergodic.benchmarks.features.SamplerFeatures.byDraws;
import static dev.ergodic.benchmarks.features.SamplerFeatures.summarised;

import dev.ergodic.benchmarks.jmh.Method;
import dev.ergodic.benchmarks.jmh.Subject;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.RunHandle;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Starts;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.QuasiMonteCarlo;
import dev.ergodic.samplers.independent.Simulation;
import dev.ergodic.samplers.particles.Svgd;
import dev.ergodic.samplers.pdmp.BouncyParticle;
import dev.ergodic.samplers.pdmp.ZigZag;
import dev.ergodic.samplers.slice.EllipticalSlice;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.targets.Targets;
import java.time.Duration;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The samplers' variants and the options of a plan, where they run code that the defaults do not. */
final class OptionFeatures {
    private static final int DRAWS = 1000;

    private OptionFeatures() {}

    static List<Feature> all() {
        return Stream.concat(variants().stream(), plans().stream()).toList();
    }

    private static List<Feature> variants() {
        return List.of(
                correlated("metric/automatic", Growth.LINEAR_EVALUATIONS, _ -> Nuts.defaults()),
                correlated(
                        "metric/diagonal",
                        Growth.LINEAR_EVALUATIONS,
                        _ -> Nuts.defaults().metric(Metrics.diagonal())),
                correlated(
                        "metric/low-rank",
                        Growth.LINEAR_EVALUATIONS,
                        _ -> Nuts.defaults().metric(Metrics.lowRank())),
                correlated(
                        "metric/dense",
                        Growth.QUADRATIC_EVALUATIONS,
                        _ -> Nuts.defaults().metric(Metrics.dense())),
                correlated(
                        "elliptical-slice/given",
                        Growth.QUADRATIC_EVALUATIONS,
                        d -> EllipticalSlice.of(new double[d], covariance(d))),
                correlated(
                        "importance/student-t",
                        Growth.QUADRATIC,
                        d -> Importance.of(Reference.studentT(5, new double[d], covariance(d)))),
                correlated(
                        "quasi-monte-carlo/student-t",
                        Growth.QUADRATIC,
                        d -> QuasiMonteCarlo.of(Reference.studentT(5, new double[d], covariance(d)))),
                plane("ensemble/stretch", 200, Ensemble.stretch()),
                plane("ensemble/differential", 200, Ensemble.differentialEvolution()),
                plane("zig-zag/unbounded", DRAWS, ZigZag.defaults()),
                plane("bouncy-particle/unbounded", DRAWS, BouncyParticle.defaults()),
                particles("coin", Svgd.coin()),
                particles("blob", Svgd.blob()),
                particles("gfsd", Svgd.gfsd()),
                particles("gfsf", Svgd.gfsf()).growing(Growth.CUBIC),
                particles("spos", Svgd.spos()),
                tempered("importance/prior", 10_000, Importance.fromPrior()),
                tempered("smc/mala", DRAWS, Smc.of(Mala.defaults())),
                tempered("smc/annealed", DRAWS, Smc.defaults().annealedImportance()),
                tempered("parallel-tempering/nuts", 200, ParallelTempering.of(Nuts.defaults())),
                new Feature(
                        "nested-sampling/points",
                        200,
                        "live points",
                        Growth.SORTING,
                        n -> summarised(Sampling.of(new Sales(20).regression())
                                .using(NestedSampling.defaults().livePoints(n).sweeps(1))
                                .threads(1)
                                .seed(1))),
                byDraws(
                        "monte-carlo/inverse-cdf",
                        10_000,
                        Sampling.of(Simulation.inverseCdf(u -> -Math.log(u))).using(MonteCarlo.defaults())),
                new Feature("zig-zag/discretize", 10_000, "draws", n -> {
                    Skeleton paths = Sampling.of(Targets.gaussian(2))
                            .using(ZigZag.defaults())
                            .draws(n)
                            .seed(1)
                            .run();
                    return () -> List.of(paths.discretize(n), paths.pathVariances());
                }));
    }

    private static List<Feature> plans() {
        Plan<?> nuts = DrawFeatures.nuts(10);
        return List.of(
                new Feature("plan/chains", 4, "chains", n -> summarised(nuts.chains(n))),
                new Feature("plan/thin", 2, "steps", n -> summarised(nuts.thin(n))),
                new Feature(
                        "plan/keep-warmup",
                        DRAWS,
                        "steps",
                        n -> summarised(nuts.warmup(n).keepWarmup())),
                option("plan/threads", nuts.threads(2)),
                option("plan/time-limit", nuts.timeLimit(Duration.ofHours(1))),
                option("plan/listener", nuts.listener(_ -> {})),
                option("plan/observer", nuts.observer(new RunObserver() {})),
                new Feature("plan/start", DRAWS, "draws", n -> () -> {
                    try (RunHandle<?> run = nuts.draws(n).start()) {
                        return List.of(run.snapshot(), run.await());
                    }
                }),
                warm("warm-start/lambda", d -> DrawFeatures.nuts(d).warmStart(DrawFeatures.chains(d, 100))),
                warm(
                        "start-from/pathfinder",
                        d -> DrawFeatures.nuts(d).startFrom((Starts)
                                Method.PATHFINDER.plan(new Subject(d, false)).run())));
    }

    private static Feature correlated(
            String name, Growth growth, IntFunction<Sampler<? super GradientLogDensity, ?>> sampler) {
        return new Feature(
                name,
                5,
                "dimensions",
                growth,
                d -> summarised(Sampling.of(Targets.skewed(d))
                        .using(sampler.apply(d))
                        .threads(1)
                        .seed(1)));
    }

    private static Feature plane(String name, int draws, Sampler<? super GradientLogDensity, ?> sampler) {
        return byDraws(name, draws, Sampling.of(Targets.gaussian(2)).using(sampler));
    }

    private static Feature particles(String name, Svgd sampler) {
        return plane("svgd/" + name, 20, sampler.iterations(100)).growing(Growth.QUADRATIC);
    }

    private static Feature tempered(
            String name, int draws, Sampler<? super TemperingPath<? extends GradientLogDensity>, ?> sampler) {
        return byDraws(name, draws, new Subject(2, true).path(sampler));
    }

    private static Feature option(String name, Plan<?> plan) {
        return new Feature(name, DRAWS, "draws", n -> plan.draws(n)::run);
    }

    private static Feature warm(String name, IntFunction<Plan<?>> plan) {
        return new Feature(name, 10, "dimensions", Growth.LINEAR_EVALUATIONS, d -> plan.apply(d)::run);
    }
}
