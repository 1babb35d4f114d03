/**
 * Diagnostics of anybody's draws, as pure functions over arrays.
 *
 * <p>The draws of one variable are given as {@code [chain][draw]}, in chains of one length. A statistic that the draws
 * cannot support, because they are too few, constant or not finite, is NaN. No function changes its input or starts a
 * thread, and no ESS or R-hat depends on the units of the draws.
 */
@NullMarked
package dev.ergodic.diagnostics;

import org.jspecify.annotations.NullMarked;
