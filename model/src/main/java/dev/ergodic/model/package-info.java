/** The model language: write a model with {@link dev.ergodic.model.Model#of}, and every derivative follows. */
@NullMarked
package dev.ergodic.model;

import org.jspecify.annotations.NullMarked;
