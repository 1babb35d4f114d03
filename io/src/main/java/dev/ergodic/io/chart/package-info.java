/** Charts of any numbers, as SVG and PNG. Start at {@link dev.ergodic.io.chart.Chart}. */
@NullMarked
package dev.ergodic.io.chart;

import org.jspecify.annotations.NullMarked;
