/** Programs that show how Ergodic is used. */
@NullMarked
package dev.ergodic.examples;

import org.jspecify.annotations.NullMarked;
