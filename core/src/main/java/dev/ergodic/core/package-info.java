/** Densities and targets, the {@code Sampling} runner, and the results that it returns. */
@NullMarked
package dev.ergodic.core;

import org.jspecify.annotations.NullMarked;
