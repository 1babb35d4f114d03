package dev.ergodic.samplers.langevin;

import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.adapt.Minibatched;
import dev.ergodic.samplers.internal.MinibatchOptions;
import dev.ergodic.samplers.internal.NoisyGradient;
import java.util.List;
import java.util.Objects;
import java.util.function.LongToDoubleFunction;

/**
 * Stochastic-gradient Langevin dynamics (Welling and Teh 2011) with control variates (Baker et al. 2019): {@link Ula} on
 * minibatches, so that a step does not cost more when there is more data. It is biased, and its summary says so.
 */
public final class Sgld implements Minibatched<Sgld>, ChainSampler<MinibatchLogDensity> {
    private final MinibatchOptions options;
    private final LongToDoubleFunction schedule;

    private Sgld(MinibatchOptions options, LongToDoubleFunction schedule) {
        this.options = options;
        this.schedule = schedule;
    }

    /** Tunes itself as {@link Minibatched} describes, and keeps a draw every 1/h steps. */
    public static Sgld defaults() {
        return new Sgld(MinibatchOptions.DEFAULTS, _ -> 1);
    }

    /** Multiplies the size of step t, counted from 0 and including warm-up, by {@code factor(t)}. */
    public Sgld schedule(LongToDoubleFunction factor) {
        return new Sgld(options, Objects.requireNonNull(factor, "factor"));
    }

    /** Multiplies the size of step t by (1 + t/delay)^(−power). The bias vanishes for a power in (0, 1]. */
    public Sgld decay(double delay, double power) {
        Require.positive("delay", delay);
        Require.that(power > 0 && power <= 1, "power must be above 0 and at most 1, but is %s", power);
        return schedule(step -> Math.pow(1 + step / delay, -power));
    }

    @Override
    public Sgld batchSize(int rows) {
        return new Sgld(options.withBatchSize(rows), schedule);
    }

    @Override
    public Sgld controlVariatesAt(double... position) {
        return new Sgld(options.anchoredAt(position), schedule);
    }

    @Override
    public Sgld withoutControlVariates() {
        return new Sgld(options.unanchored(), schedule);
    }

    @Override
    public Sgld stepSize(double size) {
        return new Sgld(options.withStepSize(size), schedule);
    }

    @Override
    public Sgld unitMetric() {
        return new Sgld(options.withUnitMetric(), schedule);
    }

    @Override
    public Warmup warmup() {
        return options.warmup();
    }

    @Override
    public List<Problem> caveats() {
        return List.of(LangevinKernel.BIASED);
    }

    @Override
    public Kernel kernel(MinibatchLogDensity density, Tuning tuning) {
        NoisyGradient gradient = new NoisyGradient(density, options, tuning);
        LangevinKernel.Drift drift = (point, random, white) -> {
            gradient.estimate(point.position(), random, white);
            return true;
        };
        return gradient.preparing(
                noise -> LangevinKernel.TUNED_STEP / (1 + noise),
                new LangevinKernel(drift, tuning, options.stepSize().isEmpty(), schedule));
    }
}
