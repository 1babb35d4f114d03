/** Turns graphs into straight-line programs over preallocated arrays. */
@NullMarked
package dev.ergodic.model.internal.exec;

import org.jspecify.annotations.NullMarked;
