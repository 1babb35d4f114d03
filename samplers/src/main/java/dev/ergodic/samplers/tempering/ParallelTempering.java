package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.internal.Require;
import java.util.Objects;
import java.util.OptionalDouble;
import java.util.OptionalInt;

/**
 * Non-reversible parallel tempering (Geyer 1991; Syed, Bouchard-Côté, Deligiannidis and Doucet 2022), for targets with
 * separate modes. Each chain has a state on every rung of a ladder of β, from the prior or reference up to the target.
 * In a <em>scan</em> every state is moved by the kernel, and then neighbours may swap. The draws are those at β = 1.
 *
 * <p>Warm-up, whose length counts scans, chooses the number and places of the rungs, the kernel's tuning on each, its
 * steps in a scan, and the scans for each draw. A model can be sampled as it is; a density needs {@link Tempered}.
 *
 * @param <D> what the kernel needs from the densities along the path
 */
public final class ParallelTempering<D extends LogDensity>
        implements Sampler<TemperingPath<? extends D>, TemperedChains> {
    final MarkovSampler<D> kernel;
    /** Empty if the ladder tunes itself. */
    final double[] ladder;

    final OptionalInt rungs;
    final OptionalDouble hottest;
    final OptionalInt steps;
    final OptionalInt scansPerDraw;

    private ParallelTempering(
            MarkovSampler<D> kernel,
            double[] ladder,
            OptionalInt rungs,
            OptionalDouble hottest,
            OptionalInt steps,
            OptionalInt scansPerDraw) {
        this.kernel = kernel;
        this.ladder = ladder;
        this.rungs = rungs;
        this.hottest = hottest;
        this.steps = steps;
        this.scansPerDraw = scansPerDraw;
    }

    /** Tempers a kernel, and tunes everything. */
    public static <D extends LogDensity> ParallelTempering<D> of(MarkovSampler<D> kernel) {
        OptionalInt tuned = OptionalInt.empty();
        return new ParallelTempering<>(
                Objects.requireNonNull(kernel, "kernel"), new double[0], tuned, OptionalDouble.empty(), tuned, tuned);
    }

    /**
     * Fixes the ladder: values of β in any order, 1 among them. The evidence needs 0 too. Without a proper reference, a
     * kernel with a fixed metric and step size has that step divided by √β.
     */
    public ParallelTempering<D> ladder(double... betas) {
        return new ParallelTempering<>(kernel, Ladders.checked(betas), rungs, hottest, steps, scansPerDraw);
    }

    /** Fixes the number of rungs, and tunes only their places. */
    public ParallelTempering<D> rungs(int count) {
        OptionalInt fixed = OptionalInt.of(Require.atLeast("rungs", count, 2));
        return new ParallelTempering<>(kernel, new double[0], fixed, hottest, steps, scansPerDraw);
    }

    /** Tunes a ladder that starts at this β. By default it starts at 0. Without a proper reference it starts at 0.001, or higher where heavy tails make so small a power improper. */
    public ParallelTempering<D> hottest(double beta) {
        OptionalDouble fixed = OptionalDouble.of(Require.fraction("hottest", beta));
        return new ParallelTempering<>(kernel, new double[0], rungs, fixed, steps, scansPerDraw);
    }

    /** Fixes the number of kernel steps that each rung makes in a scan. */
    public ParallelTempering<D> stepsPerScan(int count) {
        OptionalInt fixed = OptionalInt.of(Require.atLeast("stepsPerScan", count, 1));
        return new ParallelTempering<>(kernel, ladder, rungs, hottest, fixed, scansPerDraw);
    }

    /** Fixes the number of scans for each draw. By default a round trip ends about every third draw. */
    public ParallelTempering<D> scansPerDraw(int count) {
        OptionalInt fixed = OptionalInt.of(Require.atLeast("scansPerDraw", count, 1));
        return new ParallelTempering<>(kernel, ladder, rungs, hottest, steps, fixed);
    }

    @Override
    public Execution<TemperedChains> start(Target<? extends TemperingPath<? extends D>> target, Context context) {
        return new TemperingExecution<>(this, target, context);
    }
}
