package dev.ergodic.benchmarks.jmh;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.approximate.Pathfinder;
import dev.ergodic.samplers.approximate.PosteriorMode;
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
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every method, planned with its defaults on a {@link Subject}. */
public enum Method {
    GRID(2, on -> on.density(GridQuadrature.of(on.dimension(), -5, 5))),
    MONTE_CARLO(10_000, on -> on.simulator(MonteCarlo.defaults())),
    REJECTION(10_000, on -> on.density(Rejection.of(on.slightlyWide(), 1))),
    IMPORTANCE(10_000, on -> on.density(Importance.of(on.slightlyWide()))),
    QUASI_MONTE_CARLO(100, on -> on.density(QuasiMonteCarlo.of(on.slightlyWide()))),
    RANDOM_WALK(10_000, on -> on.density(RandomWalk.defaults())),
    METROPOLIS(10_000, on -> on.density(oneCoordinate())),
    SLICE(100, on -> on.density(Slice.defaults())),
    GIBBS(10_000, on -> on.density(twoBlocks(on.dimension()))),
    ELLIPTICAL_SLICE(10_000, on -> on.density(EllipticalSlice.defaults())),
    ENSEMBLE(100, on -> on.density(Ensemble.defaults())),
    MALA(10_000, on -> on.gradient(Mala.defaults())),
    BARKER(10_000, on -> on.gradient(Barker.defaults())),
    HMC(10_000, on -> on.gradient(Hmc.defaults())),
    AAPS(10_000, on -> on.gradient(Aaps.defaults())),
    MAMS(10_000, on -> on.gradient(Mams.defaults())),
    NUTS(10_000, on -> on.gradient(Nuts.defaults())),
    WALNUTS(10_000, on -> on.gradient(Walnuts.defaults())),
    RIEMANNIAN_HMC(100, on -> on.curvature(RiemannianHmc.defaults())),
    H2MC(100, on -> on.curvature(H2mc.defaults())),
    PARALLEL_TEMPERING(100, on -> on.path(ParallelTempering.of(RandomWalk.defaults()))),
    SMC(100, on -> on.path(Smc.defaults())),
    NESTED_SAMPLING(100, on -> on.path(NestedSampling.defaults())),
    ULA(10_000, on -> on.gradient(Ula.defaults())),
    FUSE(10_000, on -> on.gradient(Fuse.defaults())),
    ZIG_ZAG(100, on -> on.gradient(ZigZag.defaults().curvatureBound(1.001))),
    BOUNCY_PARTICLE(100, on -> on.gradient(BouncyParticle.defaults().curvatureBound(1.001))),
    SGLD(100, on -> on.minibatches(Sgld.defaults())),
    SG_ZIG_ZAG(100, on -> on.minibatches(SgPdmp.zigZag())),
    SG_BOUNCY_PARTICLE(100, on -> on.minibatches(SgPdmp.bouncyParticle())),
    SVGD(100, on -> on.gradient(Svgd.defaults())),
    POSTERIOR_MODE(10_000, on -> on.gradient(PosteriorMode.defaults())),
    LAPLACE(100, on -> on.gradient(Laplace.defaults())),
    PATHFINDER(10_000, on -> on.gradient(Pathfinder.defaults()));

    private final int largestDimension;

    @SuppressWarnings("ImmutableEnumChecker") // The functions hold no state.
    private final Function<Subject, Plan<?>> planner;

    Method(int largestDimension, Function<Subject, Plan<?>> planner) {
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

    /** Plans a seeded run on one thread. */
    public Plan<?> plan(Subject subject) {
        return planner.apply(subject).threads(1).seed(1);
    }

    private static Metropolis oneCoordinate() {
        return Metropolis.symmetric((x, random) -> x[random.nextInt(x.length)] += random.nextDouble(-2, 2));
    }

    private static Gibbs<LogDensity> twoBlocks(int dimension) {
        return Gibbs.sweep()
                .update(RandomWalk.defaults(), IntStream.range(0, dimension / 2).toArray())
                .update(
                        RandomWalk.defaults(),
                        IntStream.range(dimension / 2, dimension).toArray());
    }
}
