package dev.ergodic.io.chart;

import dev.ergodic.io.chart.Canvas.Pen;
import java.util.BitSet;

/** Draws series in the plot area. Marks that would land on the same pixels are merged, which bounds a file's size. */
final class SeriesPainter {
    private static final double BAR_OPACITY = 0.6;
    private static final int CROWD = 300;
    private static final int CROWD_LAYERS = 6;

    private final Canvas canvas;
    private final AxisScale xScale;
    private final AxisScale yScale;
    private final double width;
    private final double height;

    SeriesPainter(Canvas canvas, AxisScale xScale, AxisScale yScale, double width, double height) {
        this.canvas = canvas;
        this.xScale = xScale;
        this.yScale = yScale;
        this.width = width;
        this.height = height;
    }

    /** Draws a series' sign in the legend, 18 pixels wide. */
    static void key(Canvas canvas, Series series, double x, double y) {
        Series.Kind kind = series.shape.kind();
        if (kind == Series.Kind.BARS) {
            canvas.fill(new Outline().rectangle(x + 2, y - 5, x + 18, y + 5), series.color, BAR_OPACITY);
        } else if (kind != Series.Kind.POINTS) {
            canvas.stroke(
                    new Outline().segment(x + 1, y, x + 18, y),
                    new Pen(series.color, Math.max(1.8, series.size), 1, series.dashed));
        }
        if (kind == Series.Kind.POINTS || kind == Series.Kind.CONNECTED) {
            canvas.stroke(new Outline().dot(x + 10, y), Pen.solid(series.color, 7));
        }
    }

    void paint(Series series) {
        double[] x = series.shape.x();
        double[] y = series.shape.y();
        Pen pen = new Pen(series.color, series.size, x.length > CROWD ? 0.8 : 1, series.dashed);
        switch (series.shape.kind()) {
            case LINE, CURVE -> canvas.stroke(line(x, y), pen);
            case POINTS -> points(x, y, series.color, series.size);
            case CONNECTED -> {
                canvas.stroke(line(x, y), pen);
                points(x, y, series.color, series.size + 4.5);
            }
            case BARS -> canvas.fill(bars(x, y), series.color, BAR_OPACITY);
            case STEPS -> canvas.stroke(steps(x, y), pen);
            case SEGMENTS -> canvas.stroke(segments(x, y), pen);
            case HORIZONTAL ->
                canvas.stroke(
                        segments(new double[] {xScale.valueAt(0), xScale.valueAt(1)}, new double[] {y[0], y[0]}), pen);
            case VERTICAL ->
                canvas.stroke(
                        segments(new double[] {x[0], x[0]}, new double[] {yScale.valueAt(0), yScale.valueAt(1)}), pen);
        }
    }

    private double across(double x) {
        return width * xScale.fraction(x);
    }

    private double down(double y) {
        return height * (1 - yScale.fraction(y));
    }

    /** Like {@link #down}, but the zero of a log axis is just under the bottom edge. */
    private double downOrFloor(double y) {
        return yScale.shows(y) ? down(y) : height + 5;
    }

    private boolean shows(double x, double y) {
        return xScale.shows(x) && yScale.shows(y);
    }

    /** Of consecutive points in one column of pixels, only the lowest and the highest can be seen. */
    private Outline line(double[] x, double[] y) {
        Outline line = new Outline();
        int i = 0;
        while (i < x.length) {
            if (!shows(x[i], y[i])) {
                i++;
                continue;
            }
            if (i == 0 || !shows(x[i - 1], y[i - 1])) {
                line.dot(across(x[i]), down(y[i]));
            }
            int column = (int) across(x[i]);
            int lowest = i;
            int highest = i;
            for (i++; i < x.length && shows(x[i], y[i]) && (int) across(x[i]) == column; i++) {
                lowest = y[i] < y[lowest] ? i : lowest;
                highest = y[i] > y[highest] ? i : highest;
            }
            int first = Math.min(lowest, highest);
            int second = Math.max(lowest, highest);
            line.lineTo(across(x[first]), down(y[first]));
            if (second != first) {
                line.lineTo(across(x[second]), down(y[second]));
            }
        }
        return line;
    }

    /** A crowd is dealt into translucent layers, so that it is darker where it is denser. */
    private void points(double[] x, double[] y, int color, double diameter) {
        int layers = x.length > CROWD ? CROWD_LAYERS : 1;
        for (int layer = 0; layer < layers; layer++) {
            Outline dots = new Outline();
            Outline belowAxis = new Outline();
            BitSet taken = new BitSet();
            for (int i = layer; i < x.length; i += layers) {
                if (!xScale.shows(x[i]) || !Double.isFinite(y[i])) {
                    continue;
                }
                double px = across(x[i]);
                double py = yScale.shows(y[i]) ? down(y[i]) : height;
                int cell = (int) (px / 2) + ((int) (py / 2)) * (int) width;
                if (px < 0 || px > width || py < 0 || py > height || taken.get(cell)) {
                    continue;
                }
                taken.set(cell);
                if (yScale.shows(y[i])) {
                    dots.dot(px, py);
                } else {
                    belowAxis
                            .moveTo(px, py)
                            .lineTo(px - 4, py - 8)
                            .lineTo(px + 4, py - 8)
                            .lineTo(px, py);
                }
            }
            canvas.stroke(dots, new Pen(color, diameter, layers > 1 ? 0.3 : 1, false));
            if (!belowAxis.vertices().isEmpty()) {
                canvas.stroke(belowAxis, Pen.solid(color, 1.2));
            }
        }
    }

    private Outline bars(double[] edges, double[] heights) {
        Outline bars = new Outline();
        for (int i = 0; i < heights.length; i++) {
            if (shows(edges[i], heights[i]) && heights[i] != 0) {
                double gap = Math.min(0.5, (across(edges[i + 1]) - across(edges[i])) / 10);
                bars.rectangle(across(edges[i]) + gap, downOrFloor(0), across(edges[i + 1]) - gap, down(heights[i]));
            }
        }
        return bars;
    }

    private Outline steps(double[] edges, double[] heights) {
        Outline steps = new Outline();
        for (int i = 0; i < heights.length; i++) {
            if (xScale.shows(edges[i])) {
                double level = downOrFloor(heights[i]);
                if (steps.vertices().isEmpty()) {
                    steps.moveTo(across(edges[i]), level);
                }
                steps.lineTo(across(edges[i]), level).lineTo(across(edges[i + 1]), level);
            }
        }
        return steps;
    }

    private Outline segments(double[] x, double[] y) {
        Outline segments = new Outline();
        for (int i = 0; i < x.length; i += 2) {
            if (xScale.shows(x[i]) && xScale.shows(x[i + 1]) && Double.isFinite(y[i]) && Double.isFinite(y[i + 1])) {
                segments.segment(across(x[i]), downOrFloor(y[i]), across(x[i + 1]), downOrFloor(y[i + 1]));
            }
        }
        return segments;
    }
}
