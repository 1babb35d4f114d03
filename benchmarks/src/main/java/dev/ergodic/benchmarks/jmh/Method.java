package dev.ergodic.benchmarks.jmh;

import static dev.ergodic.model.Distributions.bernoulliLogit;
import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.core.CubeReference;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.GradientReference;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.hamiltonian.Aaps;
import dev.ergodic.samplers.hamiltonian.Barker;
import dev.ergodic.samplers.hamiltonian.H2mc;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Mams;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.hamiltonian.RiemannianHmc;
import dev.ergodic.samplers.hamiltonian.Walnuts;
import dev.ergodic.samplers.independent.GridQuadrature;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.QuasiMonteCarlo;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.samplers.independent.Simulation;
import dev.ergodic.samplers.langevin.Fuse;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.langevin.Ula;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.particles.Svgd;
import dev.ergodic.samplers.pdmp.BouncyParticle;
import dev.ergodic.samplers.pdmp.SgPdmp;
import dev.ergodic.samplers.pdmp.ZigZag;
import dev.ergodic.samplers.slice.EllipticalSlice;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.targets.Targets;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every method, planned with its defaults on a standard normal of any dimension. */
public enum Method {
    GRID(2, d -> onNormal(d, GridQuadrature.of(d, -5, 5))),
    MONTE_CARLO(10_000, d -> Sampling.of(Simulation.of(d, Variates::normals)).using(MonteCarlo.defaults())),
    REJECTION(10_000, d -> onNormal(d, Rejection.of(slightlyWide(d), d * Math.log1p(1.0 / d)))),
    IMPORTANCE(10_000, d -> onNormal(d, Importance.of(slightlyWide(d)))),
    QUASI_MONTE_CARLO(100, d -> onNormal(d, QuasiMonteCarlo.of(slightlyWide(d)))),
    RANDOM_WALK(10_000, d -> onNormal(d, RandomWalk.defaults())),
    METROPOLIS(
            10_000,
            d -> onNormal(d, Metropolis.symmetric((x, random) -> x[random.nextInt(d)] += random.nextDouble(-2, 2)))),
    SLICE(100, d -> onNormal(d, Slice.defaults())),
    GIBBS(
            10_000,
            d -> onNormal(
                    d,
                    Gibbs.sweep()
                            .update(
                                    RandomWalk.defaults(),
                                    IntStream.range(0, d / 2).toArray())
                            .update(
                                    RandomWalk.defaults(),
                                    IntStream.range(d / 2, d).toArray()))),
    ELLIPTICAL_SLICE(10_000, d -> onNormal(d, EllipticalSlice.defaults())),
    ENSEMBLE(100, d -> onNormal(d, Ensemble.defaults())),
    MALA(10_000, d -> onNormal(d, Mala.defaults())),
    BARKER(10_000, d -> onNormal(d, Barker.defaults())),
    HMC(10_000, d -> onNormal(d, Hmc.defaults())),
    AAPS(10_000, d -> onNormal(d, Aaps.defaults())),
    MAMS(10_000, d -> onNormal(d, Mams.defaults())),
    NUTS(10_000, d -> onNormal(d, Nuts.defaults())),
    WALNUTS(10_000, d -> onNormal(d, Walnuts.defaults())),
    RIEMANNIAN_HMC(100, d -> onNormal(d, RiemannianHmc.defaults())),
    H2MC(100, d -> onNormal(d, H2mc.defaults())),
    PARALLEL_TEMPERING(100, d -> onPath(d, ParallelTempering.of(RandomWalk.defaults()))),
    SMC(100, d -> onPath(d, Smc.defaults())),
    NESTED_SAMPLING(100, d -> onPath(d, NestedSampling.defaults())),
    ULA(10_000, d -> onNormal(d, Ula.defaults())),
    FUSE(10_000, d -> onNormal(d, Fuse.defaults())),
    ZIG_ZAG(100, d -> onNormal(d, ZigZag.defaults().curvatureBound(1.001))),
    BOUNCY_PARTICLE(100, d -> onNormal(d, BouncyParticle.defaults().curvatureBound(1.001))),
    SGLD(100, d -> Sampling.of(logisticRegression(2000, d)).using(Sgld.defaults())),
    SG_ZIG_ZAG(100, d -> Sampling.of(logisticRegression(2000, d)).using(SgPdmp.zigZag())),
    SG_BOUNCY_PARTICLE(100, d -> Sampling.of(logisticRegression(2000, d)).using(SgPdmp.bouncyParticle())),
    SVGD(100, d -> onNormal(d, Svgd.defaults()));

    private final int largestDimension;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final IntFunction<Plan<?>> planner;

    Method(int largestDimension, IntFunction<Plan<?>> planner) {
        this.largestDimension = largestDimension;
        this.planner = planner;
    }

    /** Returns each method with each dimension that makes sense for it, such as {@code NUTS:100}. */
    public static List<String> subjects(List<Method> methods) {
        return methods.stream()
                .flatMap(method -> Stream.of(2, 100, 10_000)
                        .filter(d -> d <= method.largestDimension)
                        .map(d -> method + ":" + d))
                .toList();
    }

    Plan<?> plan(int dimension) {
        return planner.apply(dimension);
    }

    static Model logisticRegression(int rows, int columns) {
        KeyedRandom random = new KeyedRandom(1);
        double[][] x = new double[rows][columns];
        int[] y = new int[rows];
        for (int row = 0; row < rows; row++) {
            Variates.normals(random, x[row]);
            y[row] = random.nextDouble() * (1 + Math.exp(-x[row][0])) < 1 ? 1 : 0;
        }
        return Model.of(m -> m.observe("y", bernoulliLogit(Mat.of(x).times(m.params("b", columns, normal(0, 1)))), y));
    }

    private static CubeReference slightlyWide(int dimension) {
        return Reference.normal(dimension, 1 + 1.0 / dimension);
    }

    private static Plan<?> onNormal(int dimension, Sampler<? super ThirdOrderLogDensity, ?> sampler) {
        return Sampling.of(Targets.gaussian(dimension)).using(sampler);
    }

    private static Plan<?> onPath(int dimension, Sampler<? super TemperingPath<GradientLogDensity>, ?> sampler) {
        GradientReference reference = Reference.normal(dimension, 2);
        return Sampling.of(Tempered.of(Targets.gaussian(dimension), reference)).using(sampler);
    }
}
