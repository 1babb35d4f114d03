package dev.ergodic.io.chart;

import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One set of marks on a {@link Chart}. A series is immutable and copies its arrays. One with an empty label is left
 * out of the legend. NaN and infinite values are not drawn, and break a line.
 */
public final class Series {
    /** The colour of theory and reference lines. */
    public static final int BLACK = 0x222222;
    /** The colour of trouble, such as divergences. It is never picked automatically. */
    public static final int RED = 0xe0112b;

    // After Okabe and Ito's colours, which readers with colour blindness can tell apart.
    private static final int[] PALETTE = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00, 0x6a51a3, 0x8c8c8c
    };
    private static final int AUTOMATIC = -1;

    /** How the numbers are read. Bars and steps have the edges in x; segments have both ends in turn. */
    enum Kind {
        LINE,
        POINTS,
        CONNECTED,
        BARS,
        STEPS,
        SEGMENTS,
        CURVE,
        HORIZONTAL,
        VERTICAL
    }

    /** The numbers of a series. Only a curve has a function. */
    record Shape(
            Kind kind, double[] x, double[] y, @Nullable DoubleUnaryOperator function) {}

    final String label;
    final Shape shape;
    final int color;
    final double size;
    final boolean dashed;

    private Series(String label, Shape shape, int color, double size, boolean dashed) {
        this.label = label;
        this.shape = shape;
        this.color = color;
        this.size = size;
        this.dashed = dashed;
    }

    /** A line through the points, in their order. */
    public static Series line(String label, double[] x, double[] y) {
        return of(label, Kind.LINE, x, y, x.length > 300 ? 0.8 : 1.8);
    }

    /** A dot at each point. On a log y axis, a value of zero or less is a triangle on the bottom edge. */
    public static Series points(String label, double[] x, double[] y) {
        return of(label, Kind.POINTS, x, y, x.length > 300 ? 3 : 7);
    }

    /** {@link #points} joined by a line: the usual way to show a few measurements. */
    public static Series connected(String label, double[] x, double[] y) {
        return of(label, Kind.CONNECTED, x, y, 1.8);
    }

    /** A function across the whole x axis, dashed and black: the theory that measurements are held against. */
    public static Series curve(String label, DoubleUnaryOperator function) {
        return reference(label, new Shape(Kind.CURVE, new double[0], new double[0], function));
    }

    /** A dashed black line across the chart at a height. */
    public static Series horizontal(String label, double y) {
        return reference(label, new Shape(Kind.HORIZONTAL, new double[0], new double[] {y}, null));
    }

    /** A dashed black line up the chart. */
    public static Series vertical(String label, double x) {
        return reference(label, new Shape(Kind.VERTICAL, new double[] {x}, new double[0], null));
    }

    /** Lines from (x0, y0) to (x1, y1), such as error bars. */
    public static Series segments(String label, double[] x0, double[] y0, double[] x1, double[] y1) {
        return of(label, Kind.SEGMENTS, interleave(x0, x1), interleave(y0, y1), 1.8);
    }

    /** Bars between consecutive edges, of which there is one more than there are heights. */
    public static Series bars(String label, double[] edges, double[] heights) {
        requireLength(edges.length - 1, heights);
        return new Series(label, new Shape(Kind.BARS, edges.clone(), heights.clone(), null), AUTOMATIC, 1.5, false);
    }

    /** A histogram of all the values, scaled as a density. Whole numbers get bins centred on whole numbers. */
    public static Series histogram(String label, double[] values) {
        double[] ones = new double[values.length];
        Arrays.fill(ones, 1);
        return histogram(label, values, ones);
    }

    /** A histogram of weighted values, scaled as a density. The weights need not sum to one. */
    public static Series histogram(String label, double[] values, double[] weights) {
        requireLength(values.length, weights);
        return HistogramBins.covering(values, weights).density(label, values, weights);
    }

    /** A histogram on a stated range. Values outside it count in the total, so the bars match the true density. */
    public static Series histogram(String label, double[] values, double from, double to, int bins) {
        double[] ones = new double[values.length];
        Arrays.fill(ones, 1);
        return new HistogramBins(from, to, bins).density(label, values, ones);
    }

    /** The colour, as 0xRRGGBB, that a chart gives to its series of this index among those without a colour. */
    public static int palette(int index) {
        return PALETTE[Math.floorMod(index, PALETTE.length)];
    }

    /** A copy in a colour given as 0xRRGGBB. */
    public Series color(int rgb) {
        return new Series(label, shape, rgb & 0xffffff, size, dashed);
    }

    /** A copy with this width of line, or diameter of point, in pixels. */
    public Series size(double pixels) {
        return new Series(label, shape, color, Require.positive("size", pixels), dashed);
    }

    /** A copy with a dashed line. */
    public Series dashed() {
        return new Series(label, shape, color, size, true);
    }

    /** A copy of a histogram or bars that shows only the top edge, so that several can overlap. */
    public Series outlined() {
        if (!isBinned()) {
            throw new IllegalStateException("Only a histogram or bars can be outlined");
        }
        return new Series(label, new Shape(Kind.STEPS, shape.x(), shape.y(), null), color, size, dashed);
    }

    boolean isBinned() {
        return shape.kind() == Kind.BARS || shape.kind() == Kind.STEPS;
    }

    boolean hasColor() {
        return color != AUTOMATIC;
    }

    /** A curve as a line across an axis; any other series as it is. */
    Series across(AxisScale scale) {
        DoubleUnaryOperator function = shape.function();
        if (function == null) {
            return this;
        }
        double[] x = IntStream.rangeClosed(0, 240)
                .mapToDouble(i -> scale.valueAt(i / 240.0))
                .toArray();
        return new Series(
                label, new Shape(Kind.CURVE, x, Arrays.stream(x).map(function).toArray(), null), color, size, dashed);
    }

    private static Series of(String label, Kind kind, double[] x, double[] y, double size) {
        requireLength(x.length, y);
        return new Series(label, new Shape(kind, x.clone(), y.clone(), null), AUTOMATIC, size, false);
    }

    private static Series reference(String label, Shape shape) {
        return new Series(label, shape, BLACK, 1.4, true);
    }

    private static double[] interleave(double[] first, double[] second) {
        requireLength(first.length, second);
        return IntStream.range(0, 2 * first.length)
                .mapToDouble(i -> (i % 2 == 0 ? first : second)[i / 2])
                .toArray();
    }

    private static void requireLength(int length, double[] values) {
        if (values.length != length) {
            throw new IllegalArgumentException(
                    "The arrays of a series do not match: expected " + length + " values, but got " + values.length);
        }
    }
}
