/** The gallery: a page on this machine alone, on which to watch the library's samplers, or your own, at work. */
@NullMarked
package dev.ergodic.examples.gallery;

import org.jspecify.annotations.NullMarked;
