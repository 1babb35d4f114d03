package dev.ergodic.samplers.internal;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Climbs a log density by limited-memory BFGS (Nocedal 1980), with the diagonal scaling of Gilbert and Lemaréchal (1989)
 * so that natural units do no harm. A point where the density is −∞ only shortens the step.
 */
public final class Lbfgs implements Stateful {
    private static final int MEMORY = 10;
    private static final int LINE_SEARCH_TRIALS = 60;
    private static final double SUFFICIENT_RISE = 1e-4;
    private static final double FLATTENING = 0.9;
    /** The climb is over when it expects to gain less than this, in nats: about 1e-5 standard deviations away. */
    private static final double NEGLIGIBLE_RISE = 1e-10;
    /** Where rounding stops the line search, an expected gain below this still counts as arrival. */
    private static final double SMALL_RISE = 1e-3;

    private final GradientLogDensity density;
    private final Point point;
    private final double[] variances;
    private final List<Pair> pairs = new ArrayList<>();
    private boolean converged;

    /** A step, the fall of the gradient along it, and their inner product. */
    public record Pair(double[] step, double[] gradientFall, double curvature) {}

    /** Prepares a climb from a start at which the density and its gradient are finite. */
    public Lbfgs(GradientLogDensity density, double[] start) {
        this.density = density;
        point = new Point(start);
        variances = Arrays.stream(point.gradient(density))
                .map(slope -> slope == 0 ? 1 : 1 / Math.abs(slope))
                .toArray();
    }

    private Lbfgs(GradientLogDensity density) {
        this.density = density;
        point = new Point(new double[density.dimension()]);
        variances = new double[density.dimension()];
    }

    /** Returns a climb that is nowhere yet, for {@link #persist} to fill. */
    public static Lbfgs toRestore(GradientLogDensity density) {
        return new Lbfgs(density);
    }

    /** Climbs for at most this many iterations, and returns whether it reached a mode. */
    public boolean climb(int iterations) {
        int made = 0;
        while (made < iterations && iterate()) {
            made++;
        }
        return converged;
    }

    /** Makes one iteration. Returns false if there is no more to gain, or no way to gain it. An exception undoes it. */
    public boolean iterate() {
        double[] gradient = point.gradient(density).clone();
        double[] direction = timesCovariance(gradient);
        double slope = Vectors.dot(gradient, direction);
        double[] step = point.position().clone();
        if (slope < NEGLIGIBLE_RISE || !searchLine(direction, slope)) {
            converged = slope < SMALL_RISE;
            return false;
        }
        Arrays.setAll(step, i -> point.position()[i] - step[i]);
        Vectors.addScaled(gradient, -1, point.gradient(density));
        remember(new Pair(step, gradient, Vectors.dot(step, gradient)));
        return true;
    }

    /** Returns the highest point so far, for reading only. */
    public Point point() {
        return point;
    }

    /** Returns the diagonal that the estimate of the covariance starts from, for reading only. */
    public double[] variances() {
        return variances;
    }

    /** Returns the remembered steps, oldest first, for reading only. */
    public List<Pair> pairs() {
        return pairs;
    }

    /** Returns whether the climb has ended at a mode. */
    public boolean converged() {
        return converged;
    }

    /** Returns the coordinate along which there seems to be most to gain. */
    public int steepestCoordinate() {
        double[] gradient = point.gradient(density);
        return IntStream.range(0, gradient.length)
                .boxed()
                .max(Comparator.comparingDouble(i -> Math.abs(gradient[i]) * Math.sqrt(variances[i])))
                .orElseThrow();
    }

    @Override
    public void persist(Archive archive) {
        point.persist(archive);
        archive.carry(variances);
        converged = archive.carry(converged);
        int count = archive.carry(pairs.size());
        for (int k = 0; k < count; k++) {
            if (archive.restoring()) {
                pairs.add(new Pair(new double[variances.length], new double[variances.length], 0));
            }
            Pair pair = pairs.get(k);
            archive.carry(pair.step());
            archive.carry(pair.gradientFall());
            pairs.set(k, new Pair(pair.step(), pair.gradientFall(), archive.carry(pair.curvature())));
        }
    }

    /** Multiplies by the estimate of the covariance, in the two-loop recursion. */
    public double[] timesCovariance(double[] gradient) {
        double[] direction = gradient.clone();
        double[] shares = new double[pairs.size()];
        for (int k = shares.length - 1; k >= 0; k--) {
            Pair pair = pairs.get(k);
            shares[k] = Vectors.dot(pair.step(), direction) / pair.curvature();
            Vectors.addScaled(direction, -shares[k], pair.gradientFall());
        }
        Arrays.setAll(direction, i -> variances[i] * direction[i]);
        for (int k = 0; k < shares.length; k++) {
            Pair pair = pairs.get(k);
            Vectors.addScaled(
                    direction, shares[k] - Vectors.dot(pair.gradientFall(), direction) / pair.curvature(), pair.step());
        }
        return direction;
    }

    /** Brackets and bisects for the weak Wolfe conditions, and moves to the last trial that rose enough. */
    private boolean searchLine(double[] direction, double slope) {
        double[] origin = point.position();
        Point reached = new Point(origin);
        double height = point.logDensity(density);
        double[] trial = new double[origin.length];
        double[] gradient = new double[origin.length];
        double tooShort = 0;
        double tooLong = Double.POSITIVE_INFINITY;
        double length = 1;
        for (int attempt = 0; attempt < LINE_SEARCH_TRIALS; attempt++) {
            Vectors.copy(origin, trial);
            Vectors.addScaled(trial, length, direction);
            double value = density.logDensityAndGradient(trial, gradient);
            double slopeThere = Vectors.dot(gradient, direction);
            if (value - height >= SUFFICIENT_RISE * length * slope && Double.isFinite(slopeThere)) {
                reached.moveTo(trial, value, gradient);
                tooShort = length;
                if (slopeThere <= FLATTENING * slope) {
                    break;
                }
            } else if (length * slope < Math.ulp(height)) {
                break;
            } else {
                tooLong = length;
            }
            length = Double.isInfinite(tooLong) ? 4 * length : tooShort == 0 ? length / 4 : (tooShort + tooLong) / 2;
        }
        if (tooShort > 0) {
            point.moveTo(reached);
        }
        return tooShort > 0;
    }

    private void remember(Pair pair) {
        if (!(pair.curvature() > 0)) {
            return;
        }
        pairs.add(pair);
        if (pairs.size() > MEMORY) {
            pairs.remove(0);
        }
        double[] step = pair.step();
        double[] fall = pair.gradientFall();
        double fallSize = 0;
        double stepSize = 0;
        for (int i = 0; i < variances.length; i++) {
            fallSize += variances[i] * fall[i] * fall[i];
            stepSize += step[i] * step[i] / variances[i];
        }
        for (int i = 0; i < variances.length; i++) {
            double unexplored = 1 - step[i] * step[i] / variances[i] / stepSize;
            double updated = pair.curvature() / (fallSize * unexplored / variances[i] + fall[i] * fall[i]);
            variances[i] = updated > 0 && Double.isFinite(updated) ? updated : variances[i];
        }
    }
}
