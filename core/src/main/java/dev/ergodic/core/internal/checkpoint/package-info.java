/** The checkpoint file, as docs/checkpoint-format.md describes it, and the means to tell runs apart. Not for users. */
@NullMarked
package dev.ergodic.core.internal.checkpoint;

import org.jspecify.annotations.NullMarked;
