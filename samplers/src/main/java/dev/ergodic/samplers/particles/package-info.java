/** Clouds of particles that are drawn up the density and repel one another. All are biased at any finite size. */
@NullMarked
package dev.ergodic.samplers.particles;

import org.jspecify.annotations.NullMarked;
