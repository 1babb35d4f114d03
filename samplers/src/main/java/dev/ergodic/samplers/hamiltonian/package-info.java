/** Exact samplers that follow the gradient, and some the curvature too. They share one warm-up and its metrics. */
@NullMarked
package dev.ergodic.samplers.hamiltonian;

import org.jspecify.annotations.NullMarked;
