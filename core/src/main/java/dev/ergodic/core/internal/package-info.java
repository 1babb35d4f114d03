/** Plumbing that Ergodic's modules share. Not for users. */
@NullMarked
package dev.ergodic.core.internal;

import org.jspecify.annotations.NullMarked;
