/**
 * Data files in ({@link dev.ergodic.io.DataFile}), draws in and out, plots and reports.
 */
@NullMarked
package dev.ergodic.io;

import org.jspecify.annotations.NullMarked;
