/** Short programs that each do one common job from start to end. */
@NullMarked
package dev.ergodic.examples.howto;

import org.jspecify.annotations.NullMarked;
