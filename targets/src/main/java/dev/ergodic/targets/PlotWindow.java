package dev.ergodic.targets;

/** The rectangle in which to plot the first two coordinates of a target. It does not bound the support. */
public record PlotWindow(double minX, double maxX, double minY, double maxY) {
    static PlotWindow square(double halfWidth) {
        return new PlotWindow(-halfWidth, halfWidth, -halfWidth, halfWidth);
    }
}
