/** Times of every public feature, at a usual size and at ten times that. */
@NullMarked
package dev.ergodic.benchmarks.features;

import org.jspecify.annotations.NullMarked;
