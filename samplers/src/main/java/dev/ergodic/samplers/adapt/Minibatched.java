package dev.ergodic.samplers.adapt;

/**
 * The settings that every stochastic-gradient method has. By default each chain climbs to a mode, anchors its control
 * variates and fits its metric there, and picks a step small enough for the noise that it measures. Each method returns
 * a changed copy.
 *
 * @param <S> the sampler's own type
 */
public interface Minibatched<S> {
    /** Sets the number of rows in a batch, which are drawn with replacement. The default is 100. */
    S batchSize(int rows);

    /** Anchors the control variates at this position, in unconstrained coordinates, and not at a mode. */
    S controlVariatesAt(double... position);

    /** Uses plain minibatch gradients, whose noise grows with the size of the data. */
    S withoutControlVariates();

    /** Fixes the step size h, in the units of the metric, and makes each step a draw. */
    S stepSize(double size);

    /** Fixes the metric at the identity, so that the step size, which must be set too, is in the target's units. */
    S unitMetric();
}
