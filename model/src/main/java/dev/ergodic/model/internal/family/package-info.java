/** The definitions of the built-in distributions, one to a file. */
@NullMarked
package dev.ergodic.model.internal.family;

import org.jspecify.annotations.NullMarked;
