package dev.ergodic.diagnostics;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Self-normalised estimates from weighted draws, with delta-method errors (Owen 2013, "Monte Carlo theory, methods and
 * examples", chapter 9).
 *
 * <p>Draws come in groups. Those of one group may depend on one another, like the states of one chain or the points of
 * one quasi-Monte Carlo replicate, and errors come from the spread between groups. A draw of weight zero is ignored,
 * whatever its value. {@link #load} one variable after another; an instance is for one thread at a time.
 */
public final class WeightedAnalysis {
    private final int count;
    /** The indices of the draws with a positive weight, which alone fill the arrays below. */
    private final int[] kept;

    private final double[] weights;
    private final int[] groups;
    private final double[] groupSums;
    private final double sumOfSquaredWeights;
    private final double[] values;
    private final double[] centred;
    private final SortOrder sorter;
    private int @Nullable [] order;
    private int @Nullable [] liveCounts;
    private double unit;
    private double mean;
    private double scaledVariance;

    private WeightedAnalysis(double[] logWeights, int[] groupOfDraw) {
        count = logWeights.length;
        if (groupOfDraw.length != count || Arrays.stream(groupOfDraw).anyMatch(g -> g < 0 || g >= count)) {
            throw new IllegalArgumentException(
                    "each of the " + count + " draws needs a group from 0 to " + (count - 1));
        }
        boolean empty = LogWeights.largest(logWeights) == Double.NEGATIVE_INFINITY;
        double[] all = empty ? new double[count] : LogWeights.normalize(logWeights);
        kept = IntStream.range(0, count).filter(i -> all[i] > 0).toArray();
        weights = Arrays.stream(kept).mapToDouble(i -> all[i]).toArray();
        groups = Arrays.stream(kept).map(i -> groupOfDraw[i]).toArray();
        groupSums = new double[Arrays.stream(groupOfDraw).max().orElse(-1) + 1];
        sumOfSquaredWeights = Arrays.stream(weights).map(w -> w * w).sum();
        values = new double[kept.length];
        centred = new double[kept.length];
        sorter = new SortOrder(kept.length);
    }

    /** Prepares for independent draws with these log weights. */
    public static WeightedAnalysis of(double[] logWeights) {
        return of(logWeights, IntStream.range(0, logWeights.length).toArray());
    }

    /** Prepares for draws with these log weights, in independent groups that are numbered from 0. */
    public static WeightedAnalysis of(double[] logWeights, int[] groupOfDraw) {
        return new WeightedAnalysis(logWeights, groupOfDraw);
    }

    /**
     * Allows for the noise in the weights of nested sampling, and returns this analysis. When a point retires from
     * among n, the log of the volume that all later points share is uncertain by 1/n.
     *
     * @param counts for each draw, in the order of retirement, the number of live points then
     */
    public WeightedAnalysis nested(int[] counts) {
        liveCounts = counts.clone();
        return this;
    }

    /** Returns the standard error of the log of the sum of the weights of {@link #nested} sampling. */
    public static double logSumError(double[] logWeights, int[] liveCounts) {
        WeightedAnalysis analysis = of(logWeights);
        return Math.sqrt(Math.max(0, analysis.sumOfSquaredWeights + analysis.volumeVariance(liveCounts, _ -> 1)));
    }

    /** Turns this analysis to a variable with one value for each weight, and returns it. */
    public WeightedAnalysis load(double[] draws) {
        if (draws.length != count) {
            throw new IllegalArgumentException("there are " + draws.length + " values for " + count + " weights");
        }
        double origin = Double.NaN;
        double heaviest = 0;
        for (int i = 0; i < kept.length; i++) {
            values[i] = draws[kept[i]];
            if (weights[i] > heaviest) {
                heaviest = weights[i];
                origin = values[i];
            }
        }
        unit = Moments.unit(values);
        double factor = 1 / unit;
        double shift = 0;
        for (int i = 0; i < kept.length; i++) {
            centred[i] = values[i] * factor - origin * factor;
            shift += weights[i] * centred[i];
        }
        scaledVariance = 0;
        for (int i = 0; i < kept.length; i++) {
            centred[i] -= shift;
            scaledVariance += weights[i] * centred[i] * centred[i];
        }
        mean = (origin * factor + shift) * unit;
        order = null;
        return this;
    }

    /** Returns the weighted mean, which is not finite if a draw is not, or if no weight is positive. */
    public double mean() {
        return mean;
    }

    /** Returns the root of the weighted mean squared deviation. */
    public double sd() {
        return Double.isFinite(mean) ? unit * Math.sqrt(scaledVariance) : Double.NaN;
    }

    /** Returns the smallest draw with at least this share of the weight at or below it. */
    public double quantile(double probability) {
        Inputs.probability(probability);
        if (!Double.isFinite(mean)) {
            return Double.NaN;
        }
        if (order == null) {
            order = sorter.of(values);
        }
        int place = 0;
        double below = weights[order[0]];
        while (place < order.length - 1 && (below < probability || probability == 1)) {
            below += weights[order[++place]];
        }
        return values[order[place]];
    }

    /** Returns the standard error of the mean. */
    public double mcseMean() {
        return unit * Math.sqrt(errorVariance(i -> centred[i]));
    }

    /** Returns the standard error of the standard deviation. */
    public double mcseSd() {
        return unit * Math.sqrt(errorVariance(i -> centred[i] * centred[i] - scaledVariance) / scaledVariance / 4);
    }

    /** Returns how many independent draws from the target would give as precise a mean. */
    public double essMean() {
        return scaledVariance / errorVariance(i -> centred[i]);
    }

    /** Returns the same for the 5% or the 95% quantile, whichever is the less precise. */
    public double essTail() {
        return Math.min(essQuantile(0.05), essQuantile(0.95));
    }

    /** Returns Kish's ESS, which depends on the weights alone. */
    public double essKish() {
        return kept.length == 0 ? 0 : 1 / sumOfSquaredWeights;
    }

    private double essQuantile(double probability) {
        double quantile = quantile(probability);
        double limit =
                order != null && quantile == values[order[order.length - 1]] ? Math.nextDown(quantile) : quantile;
        double sum = 0;
        for (int i = 0; i < kept.length; i++) {
            sum += values[i] <= limit ? weights[i] : 0;
        }
        double share = sum;
        return share * (1 - share) / errorVariance(i -> values[i] <= limit ? 1 - share : -share);
    }

    /** Returns the variance of the weighted mean of terms whose weighted mean is zero. */
    private double errorVariance(IntToDoubleFunction term) {
        if (groupSums.length < 2 || kept.length < 2) {
            return Double.NaN;
        }
        Arrays.fill(groupSums, 0);
        for (int i = 0; i < kept.length; i++) {
            groupSums[groups[i]] += weights[i] * term.applyAsDouble(i);
        }
        double variance = groupSums.length * Moments.variance(groupSums, 0, groupSums.length, 0);
        return liveCounts == null ? variance : Math.max(variance, variance + volumeVariance(liveCounts, term));
    }

    /** Returns what uncertain volumes add to the variance of a weighted sum of independent terms. */
    private double volumeVariance(int[] counts, IntToDoubleFunction term) {
        double variance = 0;
        double later = 0;
        int next = kept.length - 1;
        for (int draw = count - 1; draw >= 0; draw--) {
            double own = 0;
            if (next >= 0 && kept[next] == draw) {
                own = weights[next] * term.applyAsDouble(next);
                next--;
            }
            double shared = later / counts[draw];
            variance += shared * (shared - 2 * own);
            later += own;
        }
        return variance;
    }
}
