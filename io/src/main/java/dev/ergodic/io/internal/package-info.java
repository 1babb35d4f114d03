/** Not part of the API. */
@NullMarked
package dev.ergodic.io.internal;

import org.jspecify.annotations.NullMarked;
