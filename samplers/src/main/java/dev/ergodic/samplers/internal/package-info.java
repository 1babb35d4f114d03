/** Parts that several families of samplers share. Not for users. */
@NullMarked
package dev.ergodic.samplers.internal;

import org.jspecify.annotations.NullMarked;
