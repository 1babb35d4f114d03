/** Models of further kinds, each with the simulation of its data. */
@NullMarked
package dev.ergodic.benchmarks.simulated;

import org.jspecify.annotations.NullMarked;
