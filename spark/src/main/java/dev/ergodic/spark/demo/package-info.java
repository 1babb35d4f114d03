/** Programs to run with {@code spark-submit}: a demo and a benchmark. They are not part of the API. */
@NullMarked
package dev.ergodic.spark.demo;

import org.jspecify.annotations.NullMarked;
