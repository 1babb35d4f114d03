package dev.ergodic.io.chart;

import dev.ergodic.io.chart.AxisScale.Tick;
import dev.ergodic.io.chart.Canvas.Anchor;
import dev.ergodic.io.chart.Canvas.Pen;
import dev.ergodic.io.chart.Canvas.TextStyle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;

/** Lays out a chart's title, legend and axes around its series. */
final class ChartPainter {
    private static final int INK = 0x333333;
    private static final TextStyle TITLE = new TextStyle(14, 0x111111, true, Anchor.START, false);
    private static final TextStyle LEGEND = new TextStyle(12, INK, false, Anchor.START, false);
    private static final TextStyle X_TICK = new TextStyle(12, INK, false, Anchor.MIDDLE, false);
    private static final TextStyle Y_TICK = new TextStyle(12, INK, false, Anchor.END, false);
    private static final TextStyle X_LABEL = new TextStyle(13, INK, false, Anchor.MIDDLE, false);
    private static final TextStyle Y_LABEL = new TextStyle(13, INK, false, Anchor.MIDDLE, true);
    private static final int RIGHT = 16;
    private static final int BOTTOM = 44;

    private final Chart chart;
    private final Canvas canvas;
    private final List<Series> series = new ArrayList<>();
    private final AxisScale x;
    private final AxisScale y;

    ChartPainter(Chart chart, Canvas canvas) {
        this.chart = chart;
        this.canvas = canvas;
        x = new AxisScale(chart.x, chart.series.stream().flatMapToDouble(s -> Arrays.stream(s.shape.x())), false);
        int colors = 0;
        for (Series each : chart.series) {
            series.add((each.hasColor() ? each : each.color(Series.palette(colors++))).across(x));
        }
        y = new AxisScale(chart.y, heights(), series.stream().anyMatch(Series::isBinned));
    }

    /** The values that the y axis must take in. A curve counts only near the data, or its tails would flatten them. */
    private DoubleStream heights() {
        double[] data = heights(false).toArray();
        if (data.length == 0) {
            return heights(true);
        }
        AxisScale ofData = new AxisScale(chart.y, Arrays.stream(data), false);
        return DoubleStream.concat(
                Arrays.stream(data), heights(true).filter(value -> Math.abs(ofData.fraction(value) - 0.5) < 1));
    }

    private DoubleStream heights(boolean ofCurves) {
        return series.stream()
                .filter(s -> (s.shape.kind() == Series.Kind.CURVE) == ofCurves)
                .flatMapToDouble(s -> Arrays.stream(s.shape.y()))
                .filter(chart.y::shows);
    }

    void paint() {
        List<Tick> yTicks = y.ticks(Math.max(4, (chart.height() - 90) / 40));
        double widest = yTicks.stream()
                .mapToDouble(tick -> Y_TICK.width(tick.label()))
                .max()
                .orElse(0);
        double tickRoom = Math.min(Math.max(widest, 32), chart.width() * 0.4);
        double left = Math.ceil(tickRoom) + 32;
        double width = chart.width() - left - RIGHT;
        double top = 10;
        if (!chart.title.isEmpty()) {
            canvas.text(TITLE.fit(chart.title, width + RIGHT), left, 20, TITLE);
            top = 30;
        }
        top = legend(left, top);
        double height = chart.height() - top - BOTTOM;

        Outline grid = new Outline();
        for (Tick tick : yTicks) {
            double at = top + height * (1 - y.fraction(tick.value()));
            grid.segment(left, at, left + width, at);
            canvas.text(Y_TICK.fit(tick.label(), tickRoom), left - 6, at + 4, Y_TICK);
        }
        for (Tick tick : xTicks(width)) {
            double at = left + width * x.fraction(tick.value());
            grid.segment(at, top, at, top + height);
            String label = chart.x.names().isEmpty()
                    ? tick.label()
                    : X_TICK.fit(tick.label(), width / chart.x.names().size());
            canvas.text(label, Math.min(at, chart.width() - X_TICK.width(label) / 2), top + height + 16, X_TICK);
        }
        canvas.stroke(grid, Pen.solid(0xe8e8e8, 1));
        canvas.stroke(new Outline().rectangle(left, top, left + width, top + height), Pen.solid(0x999999, 1));
        canvas.text(X_LABEL.fit(chart.x.label(), width + 2 * RIGHT), left + width / 2, chart.height() - 9, X_LABEL);
        canvas.text(Y_LABEL.fit(chart.y.label(), height + 2 * Math.min(top, BOTTOM)), 16, top + height / 2, Y_LABEL);
        SeriesPainter painter = new SeriesPainter(canvas, x, y, width, height);
        canvas.inset(left, top, width, height, () -> series.forEach(painter::paint));
    }

    /** As many ticks as have room for their labels. */
    private List<Tick> xTicks(double width) {
        for (int most = Math.max(4, (int) (width / 55)); ; most--) {
            List<Tick> ticks = x.ticks(most);
            double widest = ticks.stream()
                    .mapToDouble(tick -> X_TICK.width(tick.label()))
                    .max()
                    .orElse(0);
            if (most == 2 || (widest + 8) * ticks.size() <= width) {
                return ticks;
            }
        }
    }

    /** Draws the legend in rows above the plot, where it hides nothing, and returns where it ends. */
    private double legend(double left, double top) {
        double at = left;
        double bottom = top;
        double room = chart.width() - left - 30;
        for (Series each : series) {
            if (each.label.isEmpty()) {
                continue;
            }
            String label = LEGEND.fit(each.label, room);
            if (bottom == top || at - left + LEGEND.width(label) > room) {
                if (bottom > chart.height() * 0.4) {
                    canvas.text("…", Math.min(at, chart.width() - 14), bottom - 7, LEGEND);
                    break;
                }
                at = left;
                bottom += 18;
            }
            SeriesPainter.key(canvas, each, at, bottom - 11);
            canvas.text(label, at + 24, bottom - 7, LEGEND);
            at += 38 + LEGEND.width(label);
        }
        return bottom;
    }
}
