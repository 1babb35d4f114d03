/** The constraints on whole vectors and matrices, one to a file. */
@NullMarked
package dev.ergodic.model.internal.constraint;

import org.jspecify.annotations.NullMarked;
