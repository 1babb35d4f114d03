package dev.ergodic.diagnostics;

/**
 * The kernel Stein discrepancy, which measures how far equally weighted points are from a target that is known only by
 * its gradient. It uses the inverse multiquadric kernel (1 + ‖x − y‖²)^(−½), which unlike the Gaussian one detects
 * non-convergence in any dimension (Gorham and Mackey 2017). It depends on the units of x, and costs n²·d.
 *
 * @param value the discrepancy, which tends to 0 only if the points tend to the target
 * @param ofIndependentDraws its root mean square for as many exact, independent draws, estimated from these points
 */
public record SteinDiscrepancy(double value, double ofIndependentDraws) {
    /** Measures points against the gradients of the log density at them, both indexed by point and coordinate. */
    public static SteinDiscrepancy of(double[][] points, double[][] gradients) {
        int count = points.length;
        if (count == 0 || gradients.length != count) {
            throw new IllegalArgumentException(
                    "need at least one point, and a gradient for each; got " + count + " and " + gradients.length);
        }
        double alone = 0;
        double inPairs = 0;
        for (int i = 0; i < count; i++) {
            if (points[i].length != points[0].length || gradients[i].length != points[0].length) {
                throw new IllegalArgumentException(
                        "point " + i + " and its gradient must have " + points[0].length + " coordinates");
            }
            alone += steinKernel(points[i], gradients[i], points[i], gradients[i]);
            for (int j = 0; j < i; j++) {
                inPairs += 2 * steinKernel(points[i], gradients[i], points[j], gradients[j]);
            }
        }
        return new SteinDiscrepancy(Math.sqrt(Math.max(0, alone + inPairs)) / count, Math.sqrt(alone) / count);
    }

    private static double steinKernel(double[] x, double[] atX, double[] y, double[] atY) {
        double distance = 0;
        double agreement = 0;
        double divergence = 0;
        for (int k = 0; k < x.length; k++) {
            double gap = x[k] - y[k];
            distance += gap * gap;
            agreement += atX[k] * atY[k];
            divergence += gap * (atX[k] - atY[k]);
        }
        double inverse = 1 / (1 + distance);
        return Math.sqrt(inverse) * (agreement + inverse * (divergence + x.length - 3 * distance * inverse));
    }
}
