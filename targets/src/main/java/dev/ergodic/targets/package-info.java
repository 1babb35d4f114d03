/** Targets whose truth is known, and a check of any sampler against them. */
@NullMarked
package dev.ergodic.targets;

import org.jspecify.annotations.NullMarked;
