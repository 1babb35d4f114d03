/** Real posteriors from posteriordb (Magnusson et al. 2025), written in the model language, and their truth. */
@NullMarked
package dev.ergodic.benchmarks.posteriors;

import org.jspecify.annotations.NullMarked;
