package dev.ergodic.diagnostics;

import java.util.Arrays;
import org.apache.commons.statistics.distribution.BinomialDistribution;

/**
 * The test behind simulation-based calibration (Talts et al. 2018): where inference is right, the true value is as
 * likely to have any one rank among independent posterior draws as any other.
 *
 * <p>It counts the ranks below each twentieth of their range, and those in both tails together. Each count is binomial,
 * and Bonferroni's rule joins their exact tests, so the p-value errs on the safe side.
 */
public final class RankCalibration {
    /** The number of draws among which a true value is ranked. Ranks go from 0 to this. */
    public static final int DRAWS = 99;

    private static final int BINS = 20;
    private static final int TESTS = (BINS - 1) + (BINS / 2 - 1);

    private final int[] ranks;
    private double smallestP = 1;
    private String symptom = "";

    private RankCalibration(int[] ranks) {
        this.ranks = ranks;
        int[] below = new int[BINS + 1];
        for (int rank : ranks) {
            if (rank < 0 || rank > DRAWS) {
                throw new IllegalArgumentException("a rank must be from 0 to " + DRAWS + ", but is " + rank);
            }
            below[1 + rank * BINS / (DRAWS + 1)]++;
        }
        Arrays.parallelPrefix(below, Integer::sum);
        for (int bin = 1; bin < BINS; bin++) {
            test(below[bin], bin, "too high", "too low");
        }
        for (int bin = 1; bin < BINS / 2; bin++) {
            test(below[bin] + ranks.length - below[BINS - bin], 2 * bin, "too narrow", "too wide");
        }
    }

    /** Tests ranks, one from each simulation: how many of {@link #DRAWS} posterior draws lay below the true value. */
    public static RankCalibration of(int[] ranks) {
        if (ranks.length == 0) {
            throw new IllegalArgumentException("there are no ranks");
        }
        return new RankCalibration(ranks.clone());
    }

    private void test(int count, int bins, String ifMany, String ifFew) {
        BinomialDistribution law = BinomialDistribution.of(ranks.length, (double) bins / BINS);
        double many = law.survivalProbability(count - 1);
        double p = 2 * Math.min(many, law.cumulativeProbability(count));
        if (p < smallestP) {
            smallestP = p;
            symptom = count > law.getMean() ? ifMany : ifFew;
        }
    }

    /** Returns the ranks. */
    public int[] ranks() {
        return ranks.clone();
    }

    /** Returns a bound on the chance that right inference gives ranks this uneven. */
    public double pValue() {
        return Math.min(1, TESTS * smallestP);
    }

    /** Returns what the posteriors most seem to be: "too high", "too low", "too narrow" or "too wide". */
    public String symptom() {
        return symptom;
    }
}
