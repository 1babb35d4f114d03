package dev.ergodic.diagnostics;

import org.apache.commons.statistics.distribution.BetaDistribution;

/**
 * Every statistic of one variable's chains, with the work shared among them. {@link Ess}, {@link Rhat} and
 * {@link Mcse} are short cuts to it, and define the statistics.
 *
 * <p>To analyse many variables, {@link #load} each in turn into one instance, which reuses its memory and tables. An
 * instance is for one thread at a time.
 *
 * <p>See Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), "Rank-normalization, folding, and localization".
 */
public final class ChainAnalysis {
    /** Φ(−1), to the digits that R's posterior uses. */
    private static final double ONE_SD_TAIL = 0.1586553;

    private final int chains;
    private final int length;
    private final Mixing halves;
    private final Ranks ranks;
    /** The half chains end to end, then the middle draws that chains of odd length leave over. */
    private final double[] values;

    private final double[] centred;
    private final double[] scores;
    private final double[] series;
    private double unit;
    private double mean;
    private double scaledSd;
    private boolean sorted;
    private boolean scored;

    private ChainAnalysis(int chains, int length) {
        if ((long) chains * length >= 1 << 30) {
            throw new IllegalArgumentException("at most 2^30 draws can be analysed, not " + chains + " × " + length);
        }
        this.chains = chains;
        this.length = length;
        halves = new Mixing(2 * chains, length / 2);
        values = new double[chains * length];
        centred = new double[values.length];
        series = new double[values.length];
        scores = new double[2 * chains * (length / 2)];
        ranks = new Ranks(values.length, scores.length);
    }

    /** Analyses a copy of the draws, given as {@code [chain][draw]}. */
    public static ChainAnalysis of(double[][] chains) {
        return new ChainAnalysis(chains.length, Inputs.rowLength(chains, "chain", "draws")).load(chains);
    }

    /** Turns this analysis to another variable with as many chains and draws, and returns it. */
    public ChainAnalysis load(double[][] draws) {
        if (Inputs.rowLength(draws, "chain", "draws") != length || draws.length != chains) {
            throw new IllegalArgumentException("expected " + chains + " chains of " + length + " draws, but got "
                    + draws.length + " of " + draws[0].length);
        }
        int half = length / 2;
        for (int chain = 0; chain < chains; chain++) {
            System.arraycopy(draws[chain], 0, values, 2 * chain * half, half);
            System.arraycopy(draws[chain], length - half, values, (2 * chain + 1) * half, half);
            System.arraycopy(draws[chain], half, values, scores.length + chain * (length % 2), length % 2);
        }
        unit = Moments.unit(values);
        mean = Moments.centre(values, unit, centred);
        scaledSd = Math.sqrt(Moments.variance(centred, 0, centred.length, 0));
        sorted = false;
        scored = false;
        return this;
    }

    /** Returns whether there are draws, and all of them are finite. */
    public boolean isFinite() {
        return Double.isFinite(mean);
    }

    /** Returns the mean of all draws. */
    public double mean() {
        return mean;
    }

    /** Returns the standard deviation of all draws. */
    public double sd() {
        return scaledSd * unit;
    }

    /** Returns a quantile of all draws, interpolated as R and NumPy do by default. */
    public double quantile(double probability) {
        Inputs.probability(probability);
        return isFinite() ? ranks().quantile(probability) : Double.NaN;
    }

    /** Returns {@link Ess#bulk}. */
    public double essBulk() {
        return isFinite() ? halves.ess(scores()) : Double.NaN;
    }

    /** Returns {@link Ess#tail}. */
    public double essTail() {
        return Math.min(essQuantile(0.05), essQuantile(0.95));
    }

    /** Returns {@link Ess#mean}. */
    public double essMean() {
        return isFinite() ? halves.ess(centred) : Double.NaN;
    }

    /** Returns the bulk ESS of the distances from the median, which says how well the spread is known. */
    public double essFolded() {
        return isFinite() ? halves.ess(foldedScores()) : Double.NaN;
    }

    /** Returns {@link Ess#quantile}. */
    public double essQuantile(double probability) {
        double quantile = quantile(probability);
        if (!isFinite()) {
            return Double.NaN;
        }
        // No draw exceeds a quantile that is the largest value, as is common for a discrete variable.
        double limit = quantile == quantile(1) ? Math.nextDown(quantile) : quantile;
        for (int i = 0; i < scores.length; i++) {
            series[i] = values[i] <= limit ? 1 : 0;
        }
        return halves.ess(series);
    }

    /** Returns {@link Rhat#of}. */
    public double rhat() {
        if (!isFinite()) {
            return Double.NaN;
        }
        double location = halves.rhat(scores());
        double spread = halves.rhat(foldedScores());
        // Two equally common values are at one distance from their median, which leaves no spread to compare.
        return Double.isNaN(spread) ? location : Math.max(location, spread);
    }

    /** Returns {@link Mcse#mean}. */
    public double mcseMean() {
        return sd() / Math.sqrt(essMean());
    }

    /** Returns {@link Mcse#sd}. */
    public double mcseSd() {
        if (!isFinite()) {
            return Double.NaN;
        }
        for (int i = 0; i < series.length; i++) {
            series[i] = centred[i] * centred[i];
        }
        int count = series.length;
        double variance = Moments.mean(series, 0, count);
        double varianceOfSquares = Moments.variance(series, 0, count, variance) * (count - 1) / count;
        return unit * Math.sqrt(varianceOfSquares / halves.ess(series) / variance / 4);
    }

    /** Returns {@link Mcse#quantile}. */
    public double mcseQuantile(double probability) {
        double ess = essQuantile(probability);
        if (Double.isNaN(ess)) {
            return Double.NaN;
        }
        BetaDistribution level = BetaDistribution.of(ess * probability + 1, ess * (1 - probability) + 1);
        int low = (int) Math.floor(level.inverseCumulativeProbability(ONE_SD_TAIL) * values.length);
        int high = (int) Math.ceil(level.inverseSurvivalProbability(ONE_SD_TAIL) * values.length);
        return (ranks.orderStatistic(high - 1) - ranks.orderStatistic(low - 1)) / 2;
    }

    private Ranks ranks() {
        if (!sorted) {
            ranks.load(values);
            sorted = true;
        }
        return ranks;
    }

    private double[] scores() {
        if (!scored) {
            ranks().scoreValues(scores);
            scored = true;
        }
        return scores;
    }

    private double[] foldedScores() {
        ranks().scoreDistances(series);
        return series;
    }
}
