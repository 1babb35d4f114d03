/**
 * A tour of sampling, in which each method answers a measured failure of the one before. It follows the chapters of
 * Chris Nemeth's Sampling Gallery. Each experiment is one class that uses only the public API.
 */
@NullMarked
package dev.ergodic.examples.tour;

import org.jspecify.annotations.NullMarked;
