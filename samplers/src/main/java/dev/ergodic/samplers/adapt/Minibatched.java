package dev.ergodic.samplers.adapt;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import dev.ergodic.samplers.internal.MinibatchOptions;
import java.util.OptionalDouble;

/**
 * The settings that every stochastic-gradient method has. By default each chain climbs to a mode, anchors its control
 * variates and fits its metric there, and picks a step small enough for the noise that it measures. Each method returns
 * a changed copy.
 *
 * @param <S> the sampler's own type
 */
public abstract class Minibatched<S> {
    private final MinibatchOptions options;

    /** For the samplers of this library. */
    protected Minibatched(MinibatchOptions options) {
        this.options = options;
    }

    /** Sets the number of rows in a batch, which are drawn with replacement. The default is 100. */
    public final S batchSize(int rows) {
        Require.atLeast("batchSize", rows, 1);
        return with(new MinibatchOptions(
                rows, options.controlVariates(), options.anchor(), options.stepSize(), options.learnsMetric()));
    }

    /** Anchors the control variates at this position, in unconstrained coordinates, and not at a mode. */
    public final S controlVariatesAt(double... position) {
        Require.that(Vectors.firstNonFinite(position) < 0, "controlVariatesAt needs finite values");
        return with(new MinibatchOptions(
                options.batchSize(), true, position.clone(), options.stepSize(), options.learnsMetric()));
    }

    /** Uses plain minibatch gradients, whose noise grows with the size of the data. */
    public final S withoutControlVariates() {
        return with(new MinibatchOptions(options.batchSize(), false, null, options.stepSize(), options.learnsMetric()));
    }

    /** Fixes the step size h, in the units of the metric, and makes each step a draw. */
    public final S stepSize(double size) {
        OptionalDouble step = OptionalDouble.of(Require.positive("stepSize", size));
        return with(new MinibatchOptions(
                options.batchSize(), options.controlVariates(), options.anchor(), step, options.learnsMetric()));
    }

    /** Fixes the metric at the identity, so that the step size, which must be set too, is in the target's units. */
    public final S unitMetric() {

        return with(new MinibatchOptions(
                options.batchSize(), options.controlVariates(), options.anchor(), options.stepSize(), false));
    }

    /** Returns the settings. */
    protected final MinibatchOptions options() {
        return options;
    }

    /** Returns a copy with other settings. */
    protected abstract S with(MinibatchOptions changed);
}
