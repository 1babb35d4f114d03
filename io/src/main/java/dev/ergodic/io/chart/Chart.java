package dev.ergodic.io.chart;

import java.util.List;
import java.util.stream.Stream;

/**
 * Series on a pair of axes, with a title and a legend. A chart is immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * Chart.of("Rejection sampling", "dimension", "acceptance rate")
 *         .logY()
 *         .add(Series.points("measured", dimensions, rates))
 *         .add(Series.curve("theory", d -> Math.pow(1.5, -d)))
 *         .save(Path.of("rejection.svg"));
 * }</pre>
 */
public final class Chart extends Picture {
    final String title;
    final Axis x;
    final Axis y;
    final List<Series> series;
    private final int width;
    private final int height;

    private Chart(String title, Axis x, Axis y, List<Series> series, int width, int height) {
        this.title = title;
        this.x = x;
        this.y = y;
        this.series = series;
        this.width = width;
        this.height = height;
    }

    /** An empty chart of 640 by 400 pixels. An empty title takes no room. */
    public static Chart of(String title, String xLabel, String yLabel) {
        return new Chart(title, Axis.DEFAULT.labelled(xLabel), Axis.DEFAULT.labelled(yLabel), List.of(), 640, 400);
    }

    /** Draws a series on top of those already there. */
    public Chart add(Series added) {
        return new Chart(
                title, x, y, Stream.concat(series.stream(), Stream.of(added)).toList(), width, height);
    }

    /** Replaces the title. */
    public Chart title(String text) {
        return new Chart(text, x, y, series, width, height);
    }

    /** Puts x on a log scale. */
    public Chart logX() {
        return withAxes(x.logarithmic(), y);
    }

    /** Puts y on a log scale. */
    public Chart logY() {
        return withAxes(x, y.logarithmic());
    }

    /** Fixes the ends of the x axis, and hides what lies beyond. An end given as NaN follows the data. */
    public Chart xRange(double from, double to) {
        return withAxes(x.between(from, to), y);
    }

    /** Fixes the ends of the y axis, and hides what lies beyond. An end given as NaN follows the data. */
    public Chart yRange(double from, double to) {
        return withAxes(x, y.between(from, to));
    }

    /** Labels the positions 0, 1, 2, ... of the x axis with names in place of numbers. */
    public Chart xNames(List<String> names) {
        return withAxes(x.named(names), y);
    }

    /** Labels the positions 0, 1, 2, ... of the y axis, from the bottom, with names in place of numbers. */
    public Chart yNames(List<String> names) {
        return withAxes(x, y.named(names));
    }

    /** Sets the size in pixels, each side from 160 to 8000. */
    public Chart size(int newWidth, int newHeight) {
        if (Math.min(newWidth, newHeight) < 160 || Math.max(newWidth, newHeight) > 8000) {
            throw new IllegalArgumentException(
                    "Each side of a chart must be 160 to 8000 pixels, but got " + newWidth + " by " + newHeight);
        }
        return new Chart(title, x, y, series, newWidth, newHeight);
    }

    @Override
    public int width() {
        return width;
    }

    @Override
    public int height() {
        return height;
    }

    @Override
    String description() {
        return (title.isEmpty() ? "" : title + ": ") + (y.label().isEmpty() ? "" : y.label() + " against ") + x.label();
    }

    @Override
    void paint(Canvas canvas) {
        new ChartPainter(this, canvas).paint();
    }

    private Chart withAxes(Axis newX, Axis newY) {
        return new Chart(title, newX, newY, series, width, height);
    }
}
