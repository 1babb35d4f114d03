package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import java.util.Arrays;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;

/**
 * Sequential Monte Carlo (Del Moral, Doucet and Jasra 2006): particles drawn from the prior or reference are
 * reweighted, resampled and moved, stage by stage, until they stand for the target. It finds separate modes with their
 * masses, and the evidence. A model can be sampled as it is; a density needs {@link Tempered} and a reference.
 *
 * <p>By default it is waste-free (Dau and Chopin 2022): a stage resamples few ancestors, runs a chain from each and
 * keeps the whole chains. Each stage chooses its β, and tunes the kernel and its number of steps to the particles.
 * Where the kernel is costly and the stage close to the prior, draws from the prior are proposed in its place.
 * {@link Plan#draws} sets the number of particles, 8000 by default. Chains, warm-up, thinning and starts do not apply.
 *
 * <p>A run refuses to start if a prior is improper. Tuning biases the evidence by an amount that falls as one over the
 * number of particles, and so faster than its error.
 *
 * @param <D> what the kernel needs from the densities along the path
 */
public final class Smc<D extends LogDensity> implements Sampler<TemperingPath<? extends D>, WeightedDraws> {
    private static final int DEFAULT_CHAIN_LENGTH = 20;

    /** The kernel for a path with this density at its end. */
    final Function<D, MarkovSampler<? super D>> kernels;

    final Scheme scheme;
    /** Empty if each stage chooses its β. */
    final double[] ladder;

    final OptionalDouble stageEss;
    final OptionalInt steps;

    /**
     * How the particles are renewed.
     *
     * @param chainLength the particles that come from one ancestor; 1 unless waste-free
     * @param resampleBelow the share of the particles below which their ESS brings on resampling
     * @param stageEss the default share of the ESS that a stage keeps
     * @param correlation what tuning lets remain of the log likelihood's correlation across a move
     */
    record Scheme(int chainLength, double resampleBelow, double stageEss, double correlation) {
        boolean wasteFree() {
            return chainLength > 1;
        }
    }

    private Smc(
            Function<D, MarkovSampler<? super D>> kernels,
            Scheme scheme,
            double[] ladder,
            OptionalDouble stageEss,
            OptionalInt steps) {
        this.kernels = kernels;
        this.scheme = scheme;
        this.ladder = ladder;
        this.stageEss = stageEss;
        this.steps = steps;
    }

    /** Moves the particles by NUTS if the path has gradients, and otherwise by a random walk. */
    public static Smc<LogDensity> defaults() {
        return choosing(Smc::kernelFor);
    }

    /** Moves the particles by this kernel. */
    public static <D extends LogDensity> Smc<D> of(MarkovSampler<D> kernel) {
        Objects.requireNonNull(kernel, "kernel");
        return choosing(_ -> kernel);
    }

    /** Is waste-free, with this many particles from each ancestor. The default is 20. */
    public Smc<D> chainLength(int length) {
        return new Smc<>(kernels, wasteFree(Require.atLeast("chainLength", length, 2)), ladder, stageEss, steps);
    }

    /**
     * Uses the classic scheme: every particle is moved, and all are resampled when their ESS falls below this share of
     * their number. So 1 is always, and 0 never.
     */
    public Smc<D> resampleBelow(double share) {
        Require.that(share >= 0 && share <= 1, "resampleBelow must lie between 0 and 1, but is %s", share);
        // Without resampling, the stages' losses multiply, so each must be tiny.
        Scheme classic = share == 0 ? new Scheme(1, 0, 0.99, 0.3) : new Scheme(1, share, 0.8, 0.1);
        return new Smc<>(kernels, classic, ladder, stageEss, steps);
    }

    /** Never resamples, and takes many small stages: annealed importance sampling (Neal 2001). */
    public Smc<D> annealedImportance() {
        return resampleBelow(0);
    }

    /** Chooses each β to keep this share of the ESS: by default 0.5, or 0.8 if classic, or 0.99 if annealing. */
    public Smc<D> stageEss(double share) {
        return new Smc<>(kernels, scheme, new double[0], OptionalDouble.of(Require.fraction("stageEss", share)), steps);
    }

    /** Fixes the β of the stages, in any order and with 1 among them. With a fixed kernel too, Z is unbiased. */
    public Smc<D> ladder(double... betas) {
        boolean fromZero = Arrays.stream(betas).anyMatch(beta -> beta == 0);
        double[] whole = Ladders.checked(Arrays.copyOf(betas, betas.length + (fromZero ? 0 : 1)));
        return new Smc<>(kernels, scheme, whole, stageEss, steps);
    }

    /** Fixes the number of kernel steps in the move that makes a particle. */
    public Smc<D> stepsPerMove(int count) {
        OptionalInt fixed = OptionalInt.of(Require.atLeast("stepsPerMove", count, 1));
        return new Smc<>(kernels, scheme, ladder, stageEss, fixed);
    }

    @Override
    public Execution<WeightedDraws> start(Target<? extends TemperingPath<? extends D>> target, Context context) {
        return new SmcExecution<>(this, target, context);
    }

    private static <D extends LogDensity> Smc<D> choosing(Function<D, MarkovSampler<? super D>> kernels) {
        return new Smc<>(
                kernels, wasteFree(DEFAULT_CHAIN_LENGTH), new double[0], OptionalDouble.empty(), OptionalInt.empty());
    }

    private static Scheme wasteFree(int chainLength) {
        return new Scheme(chainLength, 1, 0.5, 0.6);
    }

    @SuppressWarnings("unchecked") // NUTS gets only the densities of a path that was seen to have gradients.
    private static MarkovSampler<LogDensity> kernelFor(LogDensity density) {
        MarkovSampler<?> kernel = density instanceof GradientLogDensity ? Nuts.defaults() : RandomWalk.defaults();
        return (MarkovSampler<LogDensity>) kernel;
    }
}
