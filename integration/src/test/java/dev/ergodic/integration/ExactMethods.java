package dev.ergodic.integration;

import static dev.ergodic.integration.ExactMethod.*;

import dev.ergodic.core.CubeReference;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.hamiltonian.Aaps;
import dev.ergodic.samplers.hamiltonian.Barker;
import dev.ergodic.samplers.hamiltonian.H2mc;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Mams;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.hamiltonian.RiemannianHmc;
import dev.ergodic.samplers.hamiltonian.Walnuts;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.QuasiMonteCarlo;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.pdmp.BouncyParticle;
import dev.ergodic.samplers.pdmp.Pdmp;
import dev.ergodic.samplers.pdmp.ZigZag;
import dev.ergodic.samplers.slice.EllipticalSlice;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.DoubleStream;

/**
 * The list of every exact method, which {@link ExactMethodsTest} checks. A new sampler adds one entry, with as many
 * steps as it makes in about 0.3 s at d = 20. {@link ExactMethod} has the options.
 */
final class ExactMethods {
    private ExactMethods() {}

    static List<ExactMethod> all() {
        List<ExactMethod> all = new ArrayList<>();

        // No gradient
        all.add(kernel("RandomWalk", RandomWalk.defaults(), 400_000).largeStep(RandomWalk.gaussian(5)));
        all.add(kernel("RandomWalk, uniform", RandomWalk.defaults().uniformSteps(), 400_000)
                .largeStep(RandomWalk.uniform(8)));
        all.add(kernel("Metropolis", Metropolis.of(UserMoves::drift), 600_000));
        all.add(kernel("Slice", Slice.defaults(), 20_000)
                .largeStep(Slice.defaults().width(30)));
        all.add(kernel("EllipticalSlice", EllipticalSlice.defaults(), 60_000)
                .largeStep(EllipticalSlice.of(new double[] {1, -1}, new double[][] {{9, -2}, {-2, 25}})));
        // The error comes from one series of averages, which must be hundreds of autocorrelation times long to tell it.
        all.add(plan(
                "Ensemble",
                target -> Sampling.of(target)
                        .using(Ensemble.defaults().stretchShare(0.5))
                        .chains(1)
                        .warmup(150),
                4000));
        all.add(kernelOfDimension("Gibbs", UserMoves::threeKernels, 30_000));

        // Gradients
        all.add(kernel("Nuts", Nuts.defaults(), 40_000)
                .largeStep(Nuts.defaults().unitMetric().stepSize(1.4)));
        all.add(kernel("Mala", Mala.defaults(), 150_000)
                .largeStep(Mala.defaults().unitMetric().stepSize(1.8)));
        all.add(kernel("Barker", Barker.defaults(), 100_000)
                .largeStep(Barker.defaults().unitMetric().stepSize(3)));
        all.add(kernel("Hmc", Hmc.defaults(), 60_000)
                .largeStep(Hmc.defaults().unitMetric().stepSize(1.4).steps(3)));
        all.add(kernel("Aaps", Aaps.defaults(), 20_000)
                .largeStep(Aaps.defaults().unitMetric().stepSize(1.4).segments(2)));
        all.add(kernel("Mams", Mams.defaults(), 60_000)
                .largeStep(Mams.defaults().unitMetric().stepSize(1.5).steps(3)));
        all.add(kernel("Walnuts", Walnuts.defaults(), 25_000)
                .largeStep(Walnuts.defaults().unitMetric().stepSize(2.5)));

        // Geometry
        all.add(cubic("H2mc", H2mc.defaults(), 10_000)
                .largeStep(H2mc.defaults().unitMetric().stepSize(Math.PI / 2).spreadLimit(1))
                .biasDraws(4_000_000));
        all.add(cubic("RiemannianHmc", RiemannianHmc.defaults(), 1500)
                .largeStep(RiemannianHmc.defaults().unitMetric().stepSize(1.2).steps(2)));

        // Independent draws
        all.add(onNormal("Rejection", (d, proposal) -> Rejection.of(proposal, d * Math.log(1 + 1.0 / d))));
        all.add(onNormal("Importance", (_, proposal) -> Importance.of(proposal)));
        all.add(onNormal(
                "QuasiMonteCarlo", (_, proposal) -> QuasiMonteCarlo.of(proposal).replicates(500)));

        // Tempering
        all.add(plan(
                "ParallelTempering",
                target -> Sampling.of(withReference(target))
                        .using(ParallelTempering.of(Nuts.defaults())
                                .stepsPerScan(1)
                                .scansPerDraw(1))
                        .warmup(100)
                        .chains(2),
                2000));
        all.add(plan("Smc", target -> Sampling.of(withReference(target)).using(Smc.defaults()), 4000));
        all.add(plan(
                "NestedSampling",
                target -> Sampling.of(withReference(target))
                        .using(NestedSampling.defaults().livePoints(500)),
                1000));

        // Piecewise deterministic
        all.add(process("ZigZag", ZigZag.defaults()));
        all.add(process("BouncyParticle", BouncyParticle.defaults()));

        return all;
    }

    private static Target<TemperingPath<ThirdOrderLogDensity>> withReference(Target<ThirdOrderLogDensity> target) {
        return Tempered.of(target, Reference.normal(target.dimension(), 3));
    }

    /** A kernel that decomposes Hessians is slow on a skewed target at d = 20; {@link CurvedTargetsTest} has smaller ones. */
    private static ExactMethod cubic(String name, ChainSampler<? super ThirdOrderLogDensity> sampler, int steps) {
        return new ExactMethod(
                name,
                d -> SamplerCheck.of(sampler, d == 2 ? Targets.skewed(d) : Targets.correlatedGaussian(d)),
                steps,
                List.of(sampler),
                1_000_000);
    }

    /** The precision of this target has no eigenvalue above (1 + ρ)/(1 − ρ) = 3, so the process is exact. */
    private static <S extends Pdmp<S>> ExactMethod process(String name, S process) {
        return custom(
                name,
                d -> SamplerCheck.ofPlan(
                        target -> Sampling.of(target).using(process.curvatureBound(3)),
                        Targets.correlatedGaussian(
                                new double[d],
                                DoubleStream.generate(() -> 1).limit(d).toArray(),
                                0.5)),
                60_000);
    }

    /** A method that proposes for a standard normal from a slightly wider one. */
    private static ExactMethod onNormal(
            String name, BiFunction<Integer, CubeReference, Sampler<LogDensity, ?>> method) {
        return custom(
                name,
                d -> {
                    Sampler<LogDensity, ?> sampler = method.apply(d, Reference.normal(d, 1 + 1.0 / d));
                    return SamplerCheck.ofPlan(target -> Sampling.of(target).using(sampler), Targets.gaussian(d));
                },
                50_000);
    }
}
