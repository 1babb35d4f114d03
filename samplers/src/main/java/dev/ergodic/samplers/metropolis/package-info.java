/** Samplers that propose a move and then accept or reject it, using no gradient. */
@NullMarked
package dev.ergodic.samplers.metropolis;

import org.jspecify.annotations.NullMarked;
