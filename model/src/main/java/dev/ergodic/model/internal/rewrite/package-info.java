/** Passes from graph to graph: derivatives, and rewrites that keep the value and lower the cost. */
@NullMarked
package dev.ergodic.model.internal.rewrite;

import org.jspecify.annotations.NullMarked;
