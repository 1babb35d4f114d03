/** Slice sampling, which needs no gradient and never rejects. */
@NullMarked
package dev.ergodic.samplers.slice;

import org.jspecify.annotations.NullMarked;
