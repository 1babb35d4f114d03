package dev.ergodic.io.chart;

import java.util.ArrayList;
import java.util.List;

/** Straight lines in pixel coordinates. */
final class Outline {
    /** A corner, which starts a new line or continues the last. */
    record Vertex(double x, double y, boolean starts) {}

    private final List<Vertex> vertices = new ArrayList<>();

    Outline moveTo(double x, double y) {
        vertices.add(new Vertex(x, y, true));
        return this;
    }

    Outline lineTo(double x, double y) {
        vertices.add(new Vertex(x, y, false));
        return this;
    }

    Outline segment(double x0, double y0, double x1, double y1) {
        return moveTo(x0, y0).lineTo(x1, y1);
    }

    Outline dot(double x, double y) {
        return segment(x, y, x, y);
    }

    Outline rectangle(double x0, double y0, double x1, double y1) {
        return moveTo(x0, y0).lineTo(x1, y0).lineTo(x1, y1).lineTo(x0, y1).lineTo(x0, y0);
    }

    List<Vertex> vertices() {
        return vertices;
    }
}
