/** Gibbs sampling: sweeps over blocks of coordinates, each moved by a kernel or drawn from its conditional law. */
@NullMarked
package dev.ergodic.samplers.gibbs;

import org.jspecify.annotations.NullMarked;
