package dev.ergodic.targets;

/** The derivatives of a function of (x, y) at one point. Those past the first are kept only if {@code higher}. */
final class Jet {
    double x;
    double y;
    double xx;
    double xy;
    double yy;
    double xxx;
    double xxy;
    double xyy;
    double yyy;
    private boolean higher;

    /** Becomes a linear function with the given slopes. */
    void setLinear(double slopeX, double slopeY, boolean keepHigher) {
        x = slopeX;
        y = slopeY;
        higher = keepHigher;
        if (higher) {
            xx = 0;
            xy = 0;
            yy = 0;
            xxx = 0;
            xxy = 0;
            xyy = 0;
            yyy = 0;
        }
    }

    /** Becomes the radius, at the point of direction (cos, sin) whose radius is 1/{@code inverse}. */
    void setRadius(double cos, double sin, double inverse, boolean keepHigher) {
        setLinear(cos, sin, keepHigher);
        if (higher) {
            double inverse2 = inverse * inverse;
            xx = sin * sin * inverse;
            xy = -cos * sin * inverse;
            yy = cos * cos * inverse;
            xxx = -3 * cos * sin * sin * inverse2;
            xxy = sin * (2 * cos * cos - sin * sin) * inverse2;
            xyy = cos * (2 * sin * sin - cos * cos) * inverse2;
            yyy = -3 * cos * cos * sin * inverse2;
        }
    }

    /** Becomes the polar angle, at the same point as {@link #setRadius}. */
    void setAngle(double cos, double sin, double inverse, boolean keepHigher) {
        setLinear(-sin * inverse, cos * inverse, keepHigher);
        if (higher) {
            double inverse2 = inverse * inverse;
            xx = 2 * cos * sin * inverse2;
            xy = (sin * sin - cos * cos) * inverse2;
            yy = -xx;
            xxx = 2 * sin * (sin * sin - 3 * cos * cos) * inverse2 * inverse;
            xxy = 2 * cos * (cos * cos - 3 * sin * sin) * inverse2 * inverse;
            xyy = -xxx;
            yyy = -xxy;
        }
    }

    /** Adds f(g) by the chain rule, given the first three derivatives of f. */
    void addFunctionOf(Jet g, double f1, double f2, double f3) {
        x += f1 * g.x;
        y += f1 * g.y;
        if (higher) {
            xx += f1 * g.xx + f2 * g.x * g.x;
            xy += f1 * g.xy + f2 * g.x * g.y;
            yy += f1 * g.yy + f2 * g.y * g.y;
            xxx += f1 * g.xxx + 3 * f2 * g.xx * g.x + f3 * g.x * g.x * g.x;
            xxy += f1 * g.xxy + f2 * (g.xx * g.y + 2 * g.xy * g.x) + f3 * g.x * g.x * g.y;
            xyy += f1 * g.xyy + f2 * (g.yy * g.x + 2 * g.xy * g.y) + f3 * g.x * g.y * g.y;
            yyy += f1 * g.yyy + 3 * f2 * g.yy * g.y + f3 * g.y * g.y * g.y;
        }
    }
}
