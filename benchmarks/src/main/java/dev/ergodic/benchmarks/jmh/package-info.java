/** JMH benchmarks of every sampling method. */
@NullMarked
package dev.ergodic.benchmarks.jmh;

import org.jspecify.annotations.NullMarked;
