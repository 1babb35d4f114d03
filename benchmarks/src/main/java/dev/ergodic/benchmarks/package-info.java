/** The command line of the benchmarks. */
@NullMarked
package dev.ergodic.benchmarks;

import org.jspecify.annotations.NullMarked;
