package dev.ergodic.model;

import dev.ergodic.core.JacobianAdjusted;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;

/**
 * A model's log posterior on unconstrained coordinates, Jacobians and normalising constants included, for one thread
 * at a time. Its tempering path leads from the prior to the posterior.
 *
 * <p>Each ability is compiled when it is first used, once for the model, and allocates nothing afterwards. One that
 * the model lacks throws an {@link UnsupportedOperationException} that says why. The rows of a minibatch are the
 * elements of the longest terms of the likelihood; shorter terms always count in full.
 */
public interface ModelEvaluator
        extends ThirdOrderLogDensity, MinibatchLogDensity, TemperingPath<ThirdOrderLogDensity>, JacobianAdjusted {}
