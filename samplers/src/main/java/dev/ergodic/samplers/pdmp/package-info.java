/** Piecewise-deterministic processes, which fly in straight lines and change velocity at random times. */
@NullMarked
package dev.ergodic.samplers.pdmp;

import org.jspecify.annotations.NullMarked;
