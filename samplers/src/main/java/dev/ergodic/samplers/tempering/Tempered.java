package dev.ergodic.samplers.tempering;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.GradientReference;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.HessianReference;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.ThirdOrderReference;
import java.util.Objects;

/**
 * Gives a plain density, or a target made of one, the {@link TemperingPath} that {@link ParallelTempering}, SMC and
 * nested sampling need. A model has its own, from prior to posterior.
 *
 * <p>With a reference q, the path to a density γ is q^(1−β)·γ^β and the evidence is ∫γ. The reference acts as a prior: it
 * must cover every mode, and <b>whatever lies outside its support is no part of the target</b>. Without a reference the
 * path is γ^β, which serves parallel tempering alone and gives no evidence.
 *
 * <p>A density is used on one thread, as by {@link Sampling#of(LogDensity)}; a target's evaluators run in parallel.
 */
public final class Tempered {
    private Tempered() {}

    /** Returns the path from a reference to a density. */
    public static Target<TemperingPath<LogDensity>> of(LogDensity density, Reference reference) {
        return of(Target.of(density), reference);
    }

    /** Returns the path, with gradients, from a reference to a density. */
    public static Target<TemperingPath<GradientLogDensity>> of(
            GradientLogDensity density, GradientReference reference) {
        return of(Target.of(density), reference);
    }

    /** Returns the path, with Hessians, from a reference to a density. */
    public static Target<TemperingPath<HessianLogDensity>> of(HessianLogDensity density, HessianReference reference) {
        return of(Target.of(density), reference);
    }

    /** Returns the path, with third derivatives, from a reference to a density. */
    public static Target<TemperingPath<ThirdOrderLogDensity>> of(
            ThirdOrderLogDensity density, ThirdOrderReference reference) {
        return of(Target.of(density), reference);
    }

    /** Returns the path from a reference to a target. */
    public static Target<TemperingPath<LogDensity>> of(Target<? extends LogDensity> target, Reference reference) {
        return new PathTarget<>(target, Objects.requireNonNull(reference, "reference"));
    }

    /** Returns the path, with gradients, from a reference to a target. */
    public static Target<TemperingPath<GradientLogDensity>> of(
            Target<? extends GradientLogDensity> target, GradientReference reference) {
        return new PathTarget<>(target, Objects.requireNonNull(reference, "reference"));
    }

    /** Returns the path, with Hessians, from a reference to a target. */
    public static Target<TemperingPath<HessianLogDensity>> of(
            Target<? extends HessianLogDensity> target, HessianReference reference) {
        return new PathTarget<>(target, Objects.requireNonNull(reference, "reference"));
    }

    /** Returns the path, with third derivatives, from a reference to a target. */
    public static Target<TemperingPath<ThirdOrderLogDensity>> of(
            Target<? extends ThirdOrderLogDensity> target, ThirdOrderReference reference) {
        return new PathTarget<>(target, Objects.requireNonNull(reference, "reference"));
    }

    /** Returns the powers of a density. */
    public static Target<TemperingPath<LogDensity>> of(LogDensity density) {
        return new PathTarget<>(Target.of(density), null);
    }

    /** Returns the powers of a density, with gradients. */
    public static Target<TemperingPath<GradientLogDensity>> of(GradientLogDensity density) {
        return new PathTarget<>(Target.of(density), null);
    }

    /** Returns the powers of a density, with Hessians. */
    public static Target<TemperingPath<HessianLogDensity>> of(HessianLogDensity density) {
        return new PathTarget<>(Target.of(density), null);
    }

    /** Returns the powers of a density, with third derivatives. */
    public static Target<TemperingPath<ThirdOrderLogDensity>> of(ThirdOrderLogDensity density) {
        return new PathTarget<>(Target.of(density), null);
    }

    /**
     * Returns the powers of a target's density, with the derivatives that it has.
     *
     * @param <D> {@link LogDensity}, or one of the interfaces that add derivatives to it
     */
    public static <D extends LogDensity> Target<TemperingPath<D>> of(Target<D> target) {
        return new PathTarget<>(target, null);
    }
}
