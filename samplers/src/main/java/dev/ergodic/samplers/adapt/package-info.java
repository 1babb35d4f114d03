/** Metrics that follow correlations, and the settings that every self-tuning sampler shares. */
@NullMarked
package dev.ergodic.samplers.adapt;

import org.jspecify.annotations.NullMarked;
