/** Ergodic on Apache Spark: a fit for each group, chains and particles across executors, and sharded data. */
@NullMarked
package dev.ergodic.spark;

import org.jspecify.annotations.NullMarked;
