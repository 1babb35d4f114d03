/**
 * Methods whose points do not depend on one another: quadrature, plain and quasi-Monte Carlo, rejection and importance
 * sampling.
 *
 * <p>They have no chains, starts, warm-up or thinning, and {@code draws(n)} is the total. Proposals and boxes are laws
 * of a target's positions, which for a model are its unconstrained coordinates.
 */
@NullMarked
package dev.ergodic.samplers.independent;

import org.jspecify.annotations.NullMarked;
