/** Walkers that take the size and shape of their steps from one another. */
@NullMarked
package dev.ergodic.samplers.ensemble;

import org.jspecify.annotations.NullMarked;
