package dev.ergodic.core.chain;

import dev.ergodic.core.Vectors;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/**
 * The recent warm-up draws of one or more chains, from which a {@link MetricLearner} works. Each chain is centred on its
 * own mean, so that chains in different places do not inflate the spread.
 */
public final class Window {
    private static final double SMALLEST_SCALE = 1e-100;
    private static final double LARGEST_SCALE = 1e100;
    /** Without gradients, the old scale counts as much as this many moves. */
    private static final double PRIOR_MOVES = 5;

    private final List<List<Segment>> chains;
    private final double[] positionSquares;
    private final double[] gradientSquares;
    private final List<double[]> positionMeans = new ArrayList<>();
    private final List<double[]> gradientMeans = new ArrayList<>();
    private int degreesOfFreedom;
    private int moves;
    private boolean hasGradients;

    Window(List<List<Segment>> chains) {
        this.chains = chains;
        Segment first = chains.getFirst().getFirst();
        positionSquares = new double[first.positions.mean.length];
        gradientSquares = new double[first.gradients.mean.length];
        hasGradients = gradientSquares.length > 0;
        for (List<Segment> segments : chains) {
            Moments positions = new Moments(positionSquares.length);
            Moments gradients = new Moments(gradientSquares.length);
            for (Segment segment : segments) {
                positions.add(segment.positions);
                gradients.add(segment.gradients);
                moves += segment.moves;
            }
            Vectors.addScaled(positionSquares, 1, positions.squares);
            Vectors.addScaled(gradientSquares, 1, gradients.squares);
            positionMeans.add(positions.mean);
            gradientMeans.add(gradients.mean);
            degreesOfFreedom += Math.max(0, positions.count - 1);
            hasGradients &= gradients.count == positions.count;
        }
    }

    /** Returns the window of a population, such as equally weighted particles. Known gradients are used. */
    public static Window of(List<Point> points) {
        Point first = points.getFirst();
        Segment segment =
                new Segment(first.position().length, first.knownGradient() != null, points.size(), points.size());
        points.forEach(point -> segment.add(point, true));
        // Learners reckon d moves to an independent draw, and each of these is one.
        segment.moves = (int) Math.min(Integer.MAX_VALUE, (long) points.size() * first.position().length);
        return new Window(List.of(List.of(segment)));
    }

    /** Returns whether every draw came with its gradient. */
    public boolean hasGradients() {
        return hasGradients;
    }

    /** Returns how many of the draws differ from the one before. */
    public int moves() {
        return moves;
    }

    /**
     * Returns a scale for each coordinate. With gradients it is (Var xᵢ / Var gᵢ)^¼, which minimises the Fisher
     * divergence from a standard normal (Seyboldt, Carlson and Carpenter 2026). Otherwise it is the standard deviation.
     * Where the draws say nothing, the current scale stands.
     */
    public double[] scales(Metric current) {
        double[] scales = new double[positionSquares.length];
        double trust = moves / (moves + PRIOR_MOVES);
        for (int i = 0; i < scales.length; i++) {
            double scale = hasGradients
                    ? Math.sqrt(Math.sqrt(positionSquares[i]) / Math.sqrt(gradientSquares[i]))
                    : Double.NaN;
            if (!usable(scale)) {
                double sd = Math.sqrt(positionSquares[i] / degreesOfFreedom);
                scale = current.scale(i) * Math.pow(sd / current.scale(i), trust);
            }
            scales[i] = moves >= 2 && usable(scale) ? scale : current.scale(i);
        }
        return scales;
    }

    /** Returns each coordinate's variance within the chains. */
    double[] variances() {
        return Arrays.stream(positionSquares).map(sum -> sum / degreesOfFreedom).toArray();
    }

    /** Returns the largest ratio, over coordinates, of the variance between chains' means to that within chains. */
    double disagreement() {
        Moments means = new Moments(positionSquares.length);
        positionMeans.forEach(means::add);
        double largest = 0;
        for (int i = 0; i < positionSquares.length && means.count > 1; i++) {
            double ratio = means.squares[i] / (means.count - 1) / (positionSquares[i] / degreesOfFreedom);
            largest = ratio > largest ? ratio : largest;
        }
        return largest;
    }

    /** Returns the stored positions, centred and divided by the scales. There are none if memory did not allow it. */
    public double[][] scaledPositions(double[] scales) {
        return scaled(
                segment -> segment.storedPositions,
                positionMeans,
                Arrays.stream(scales).map(scale -> 1 / scale).toArray());
    }

    /**
     * Returns the gradients at the stored positions, centred and multiplied by the scales. A component that never varied
     * would pass for an infinitely wide direction, so it is replaced by that of a standard normal.
     */
    public double[][] scaledGradients(double[] scales) {
        double[][] gradients = scaled(segment -> segment.storedGradients, gradientMeans, scales);
        double[][] positions = null;
        for (int i = 0; i < scales.length; i++) {
            if (gradientSquares[i] == 0) {
                positions = positions == null ? scaledPositions(scales) : positions;
                for (int k = 0; k < gradients.length; k++) {
                    gradients[k][i] = -positions[k][i];
                }
            }
        }
        return gradients;
    }

    private double[][] scaled(Function<Segment, double[][]> rowsOf, List<double[]> means, double[] factors) {
        List<double[]> rows = new ArrayList<>();
        for (int chain = 0; chain < chains.size(); chain++) {
            double[] mean = means.get(chain);
            for (Segment segment : chains.get(chain)) {
                for (int k = 0; k < segment.stored; k++) {
                    double[] row = rowsOf.apply(segment)[k].clone();
                    for (int i = 0; i < row.length; i++) {
                        row[i] = (row[i] - mean[i]) * factors[i];
                    }
                    rows.add(row);
                }
            }
        }
        return rows.toArray(new double[0][]);
    }

    private static boolean usable(double scale) {
        return scale > SMALLEST_SCALE && scale < LARGEST_SCALE;
    }
}
