/** Compares draws with the reference summaries of real posteriors. */
@NullMarked
package dev.ergodic.benchmarks.accuracy;

import org.jspecify.annotations.NullMarked;
