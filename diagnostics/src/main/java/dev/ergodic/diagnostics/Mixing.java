package dev.ergodic.diagnostics;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** ESS and R-hat of series of one shape, whose chains lie end to end in one array. Holds scratch space. */
final class Mixing {
    /** Most chains forget within a few lags, and up to about here direct sums cost less than an FFT. */
    private static final int DIRECT_LAGS = 48;

    private final int chains;
    private final int length;
    private final double[] means;
    private final double[] deviations;
    private final double[] products;
    private @Nullable LaggedProducts allLags;
    private int knownLags;
    private double within;
    private double pooled;

    Mixing(int chains, int length) {
        this.chains = chains;
        this.length = length;
        means = new double[chains];
        deviations = new double[chains * length];
        products = new double[length + 4];
    }

    double rhat(double[] series) {
        if (length < 2 || isConstant(series)) {
            return Double.NaN;
        }
        double variance = 0;
        for (int chain = 0; chain < chains; chain++) {
            means[chain] = Moments.mean(series, chain * length, length);
            variance += Moments.variance(series, chain * length, length, means[chain]) / chains;
        }
        return Math.sqrt(Moments.variance(means) / variance + (length - 1.0) / length);
    }

    /** Geyer's initial monotone sequence, over autocorrelations that allow for differences between the chains. */
    double ess(double[] series) {
        if (length < 3 || isConstant(series)) {
            return Double.NaN;
        }
        load(series);
        double even = 1;
        double pair = even + correlation(1);
        double smallestPair = Double.POSITIVE_INFINITY;
        double sum = 0;
        int lag = 0;
        while (lag < length - 5 && pair > 0) {
            smallestPair = Math.min(smallestPair, pair);
            sum += smallestPair;
            lag += 2;
            even = correlation(lag);
            pair = even + correlation(lag + 1);
        }
        // The last even term steadies the estimate for antithetic chains. With no pair to go by, R's posterior takes 2.
        double time = lag == 0 ? 2 : 2 * sum - 1 + (even > 0 || pair >= 0 ? even : 0);
        double draws = deviations.length;
        return draws / Math.max(time, 1 / Math.log10(draws));
    }

    private boolean isConstant(double[] series) {
        for (int i = 1; i < deviations.length; i++) {
            if (series[i] != series[0]) {
                return false;
            }
        }
        return true;
    }

    private void load(double[] series) {
        for (int chain = 0; chain < chains; chain++) {
            int from = chain * length;
            double mean = Moments.mean(series, from, length);
            means[chain] = mean;
            for (int i = from; i < from + length; i++) {
                deviations[i] = series[i] - mean;
            }
        }
        knownLags = 0;
        double variance = autocovariance(0);
        within = variance * length / (length - 1);
        pooled = variance + (chains > 1 ? Moments.variance(means) : 0);
    }

    private double correlation(int lag) {
        return 1 - (within - autocovariance(lag)) / pooled;
    }

    private double autocovariance(int lag) {
        if (lag >= knownLags && knownLags < DIRECT_LAGS) {
            Arrays.fill(products, knownLags, knownLags + 4, 0);
            for (int chain = 0; chain < chains; chain++) {
                addFourLags(chain * length, (chain + 1) * length, knownLags);
            }
            knownLags += 4;
        } else if (lag >= knownLags) {
            if (allLags == null) {
                allLags = new LaggedProducts(length);
            }
            allLags.sum(deviations, chains, products);
            knownLags = length;
        }
        return products[lag] / deviations.length;
    }

    /** Four lags at once share their loads, and their sums do not wait for one another. */
    private void addFourLags(int from, int to, int lag) {
        double[] x = deviations;
        double sum0 = 0;
        double sum1 = 0;
        double sum2 = 0;
        double sum3 = 0;
        double back1 = 0;
        double back2 = 0;
        double back3 = 0;
        for (int i = from + lag; i < to; i++) {
            double back0 = x[i - lag];
            sum0 += x[i] * back0;
            sum1 += x[i] * back1;
            sum2 += x[i] * back2;
            sum3 += x[i] * back3;
            back3 = back2;
            back2 = back1;
            back1 = back0;
        }
        products[lag] += sum0;
        products[lag + 1] += sum1;
        products[lag + 2] += sum2;
        products[lag + 3] += sum3;
    }
}
