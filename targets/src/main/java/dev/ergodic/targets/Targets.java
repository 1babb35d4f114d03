package dev.ergodic.targets;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.internal.Require;
import java.util.Arrays;

/**
 * Targets whose truth is known. Each has an exact sampler, its moments, log Z and some sharp test statistics, and its
 * type says which derivatives it offers. Evaluation allocates nothing.
 *
 * <p>N(m, v) takes a variance. In the plane a point is (x, y), with polar coordinates (r, θ). A density is normalised
 * unless its Z is given. The shapes from {@link #standard()} to {@link #swissRoll()} are those of Chris Nemeth's
 * Sampling Gallery, which grew out of Chi Feng's mcmc-demo.
 */
public final class Targets {
    private Targets() {}

    /** Returns N(0, I) in the plane. */
    public static KnownTarget<ThirdOrderLogDensity> standard() {
        return SphericalGaussian.standard("standard", 2);
    }

    /** Returns the normal law in the plane with variances 4 and correlation 0.95. */
    public static KnownTarget<ThirdOrderLogDensity> ridge() {
        return CorrelatedGaussian.target("ridge", new double[2], new double[] {2, 2}, 0.95);
    }

    /** Returns x ~ N(0, 4), y ~ N(1.2 + x/8 − x²/5, 3/16), on which no leapfrog step is stable everywhere. */
    public static KnownTarget<ThirdOrderLogDensity> banana() {
        return BentGaussian.banana();
    }

    /** Returns the law under which (x, y + sin 5x) is normal with variances 2 and ½ and covariance ¼. */
    public static KnownTarget<ThirdOrderLogDensity> squiggle() {
        return BentGaussian.squiggle();
    }

    /** Returns Neal's (2003) funnel, shifted: y ~ N(2, 9), x ~ N(0, e^(y − 2)). */
    public static KnownTarget<ThirdOrderLogDensity> funnel() {
        return Funnel.target("funnel", 2);
    }

    /** Returns the funnel with {@code dimension − 1} independent coordinates like x, and y last. */
    public static KnownTarget<ThirdOrderLogDensity> funnel(int dimension) {
        return Funnel.target("funnel(" + dimension + ")", Require.atLeast("dimension", dimension, 2));
    }

    /** Returns the sum of N((−1.5, −1.5), 0.8 I), N((1.5, 1.5), 0.8 I) and N((−2, 2), 0.5 I), so that Z = 3. */
    public static KnownTarget<ThirdOrderLogDensity> multimodal() {
        return GaussianMixture.multimodal();
    }

    /** Returns the thin ring exp(−(r − 2.6)²/0.033), with Z = 5.26. */
    public static KnownTarget<ThirdOrderLogDensity> donut() {
        return Ring.donut();
    }

    /** Returns exp(−8(r − 3 − 1.6 cos 6θ)²), with Z = 11.81 (Sejdinovic et al. 2014, rescaled). */
    public static KnownTarget<ThirdOrderLogDensity> flower() {
        return Ring.flower();
    }

    /**
     * Returns the spiral exp(−8(0.32δ)² − r²/18), where δ is r/0.32 − θ reduced to [−π, π], with Z = 17.62. Its gradient
     * jumps between the arms and is unbounded near the origin.
     */
    public static KnownTarget<ThirdOrderLogDensity> swissRoll() {
        return SwissRoll.target();
    }

    /** Returns N(0, I) in any dimension. */
    public static KnownTarget<ThirdOrderLogDensity> gaussian(int dimension) {
        return SphericalGaussian.standard("gaussian(" + dimension + ")", dimension);
    }

    /** Returns exp(−‖x‖²), which is N(0, I/2) with Z = π^(d/2). */
    public static KnownTarget<ThirdOrderLogDensity> bell(int dimension) {
        return SphericalGaussian.bell(dimension);
    }

    /**
     * Returns a badly scaled normal law: the standard deviations grow geometrically from 0.01 to 100, each mean is one
     * standard deviation, and coordinates i and j have correlation 0.8^|i − j|.
     */
    public static KnownTarget<ThirdOrderLogDensity> correlatedGaussian(int dimension) {
        double[] sds = new double[Require.atLeast("dimension", dimension, 2)];
        Arrays.setAll(sds, i -> 0.01 * Math.pow(1e4, i / (dimension - 1.0)));
        return correlatedGaussian(sds, sds, 0.8);
    }

    /** Returns the normal law with these means and standard deviations, and correlations correlation^|i − j|. */
    public static KnownTarget<ThirdOrderLogDensity> correlatedGaussian(
            double[] means, double[] sds, double correlation) {
        return CorrelatedGaussian.target(
                "correlatedGaussian(" + sds.length + ")", means.clone(), sds.clone(), correlation);
    }

    /**
     * Returns a skewed, correlated law with exponential tails, in any dimension: x[i] = x[i − 1]/2 + e[i], where the
     * e[i] are independent with distribution function (1 + e^(−e))^(−4). It is log-concave, and no eigenvalue of its
     * Hessian exceeds 45/16 in size.
     */
    public static KnownTarget<ThirdOrderLogDensity> skewed(int dimension) {
        return SkewedSeries.target(Require.atLeast("dimension", dimension, 1));
    }

    /** Returns {@code twoModes(4, 0.7)}, whose barrier is 15.6 nats high. */
    public static KnownTarget<ThirdOrderLogDensity> twoModes() {
        return twoModes(4, 0.7);
    }

    /** Returns ½ N(−centre, sd²) + ½ N(centre, sd²) on the line. Its statistic {@code "x > 0"} has mean ½. */
    public static KnownTarget<ThirdOrderLogDensity> twoModes(double centre, double sd) {
        return GaussianMixture.twoModes(centre, sd);
    }

    /**
     * Returns 0.8 N(−5e, I) + 0.2 N(5e, 0.64 I), where e is the first axis. A chain stays in the mode that it finds
     * first. The statistic {@code "x > 0"} is the lighter mode's mass.
     */
    public static KnownTarget<ThirdOrderLogDensity> unequalModes(int dimension) {
        return GaussianMixture.unequalModes(Require.atLeast("dimension", dimension, 1));
    }

    /** Returns the density that is 1 on the quarter of the unit disc where x, y ≥ 0, with Z = π/4. */
    public static KnownTarget<LogDensity> quarterDisc() {
        return Discs.quarter();
    }

    /**
     * Returns the density that is 1 on the unit disc and on the disc of radius √½ around (2, ½), with Z = 3π/2. The gap
     * between them is 0.354 wide, and the statistic {@code "small disc"} has mean ⅓.
     */
    public static KnownTarget<LogDensity> twoDiscs() {
        return Discs.two();
    }

    /** Returns {@code regression(1000)}. */
    public static KnownTarget<MinibatchLogDensity> regression() {
        return regression(1000);
    }

    /**
     * Returns a linear regression on two coefficients with unit noise and a flat prior, in the coordinates in which its
     * posterior is exactly N(0, I). The rows repeat the eight pairings of the predictors (1, 2), (2, −1), (1, −2) and
     * (2, 1) with the residuals ±1. They are not stored, and the full gradient has a closed form.
     *
     * @param rows a multiple of 8
     */
    public static KnownTarget<MinibatchLogDensity> regression(int rows) {
        return BalancedRegression.target(rows);
    }
}
