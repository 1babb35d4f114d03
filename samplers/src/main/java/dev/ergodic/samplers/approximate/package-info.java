/** Quick fits that climb the density: the mode, the Laplace approximation and Pathfinder. */
@NullMarked
package dev.ergodic.samplers.approximate;

import org.jspecify.annotations.NullMarked;
