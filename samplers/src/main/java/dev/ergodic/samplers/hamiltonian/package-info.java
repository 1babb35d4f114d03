/** Exact samplers that follow the gradient, all on one leapfrog integrator. */
@NullMarked
package dev.ergodic.samplers.hamiltonian;

import org.jspecify.annotations.NullMarked;
