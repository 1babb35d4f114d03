package dev.ergodic.io.chart;

/** What a picture is drawn on. Coordinates are pixels from the top left, and colours are 0xRRGGBB. */
interface Canvas {
    /** Which part of a text lies at its position. */
    enum Anchor {
        START,
        MIDDLE,
        END
    }

    /** How a path is stroked. Ends are round, so a path of no length is a dot. */
    record Pen(int color, double width, double opacity, boolean dashed) {
        static Pen solid(int color, double width) {
            return new Pen(color, width, 1, false);
        }
    }

    /** How a text is set. A vertical text reads upwards. */
    record TextStyle(int size, int color, boolean bold, Anchor anchor, boolean vertical) {
        /** A generous estimate: the fonts of whoever opens an SVG file are unknown. */
        double width(String text) {
            return text.length() * size * (bold ? 0.62 : 0.58);
        }

        /** Shortens a text in the middle, since names of elements differ at their ends. */
        String fit(String text, double width) {
            if (width(text) <= width) {
                return text;
            }
            int half = Math.max(1, (int) (width / width("n") - 1) / 2);
            return text.substring(0, Math.min(half, text.length())) + "…"
                    + text.substring(Math.max(0, text.length() - half));
        }
    }

    void stroke(Outline outline, Pen pen);

    void fill(Outline outline, int color, double opacity);

    void text(String text, double x, double baseline, TextStyle style);

    /** Runs the drawing with the origin at the corner of a rectangle, and hides what falls outside it. */
    void inset(double x, double y, double width, double height, Runnable drawing);
}
