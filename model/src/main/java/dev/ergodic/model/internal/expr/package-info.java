/** The expression graph and its operations, each with a shape, a kernel and a derivative rule. */
@NullMarked
package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.NullMarked;
