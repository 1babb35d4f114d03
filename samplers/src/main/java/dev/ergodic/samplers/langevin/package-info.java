/** Langevin dynamics with no Metropolis test: cheap steps, at the price of a bias that shrinks with the step size. */
@NullMarked
package dev.ergodic.samplers.langevin;

import org.jspecify.annotations.NullMarked;
