/** Plumbing that Ergodic's modules share. Not for users. */
@NullMarked
package dev.ergodic.diagnostics.internal;

import org.jspecify.annotations.NullMarked;
