/** Times Ergodic, CmdStan and NumPyro on the same posteriors. The method is in {@code docs/performance.md}. */
@NullMarked
package dev.ergodic.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
