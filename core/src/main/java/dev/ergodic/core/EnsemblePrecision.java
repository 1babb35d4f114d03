package dev.ergodic.core;

import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.diagnostics.ChainAnalysis;
import java.util.ArrayList;
import java.util.List;

/**
 * The precision of estimates from coupled walkers. An ensemble as a whole is one Markov chain, so an average over its
 * walkers is a series like any other, whose error allows for their coupling (Goodman and Weare 2010).
 */
final class EnsemblePrecision {
    /** Many walkers make even a short run look precise, but its autocorrelations are then unknown. */
    private static final int FEWEST_CORRELATION_TIMES = 10;
    /** Clipping this share at each end keeps the bulk ESS meaningful under heavy tails. */
    private static final double CLIPPED = 0.01;

    private final int walkers;
    private final List<String> tooShort = new ArrayList<>();

    EnsemblePrecision(int walkers) {
        this.walkers = walkers;
    }

    /** Returns the precision of a variable whose draws, by ensemble, are loaded in {@code pooled}. */
    VariableSummary.Precision of(String name, double[][] draws, ChainAnalysis pooled) {
        Averages averages = new Averages(draws, pooled);
        ChainAnalysis series = ChainAnalysis.of(averages.clippedSquares);
        double meanSquare = series.mean();
        if (series.load(averages.clipped).essMean() < FEWEST_CORRELATION_TIMES * draws.length) {
            tooShort.add(name);
        }
        double essBulk = ess(meanSquare, series);
        return new VariableSummary.Precision(
                series.load(averages.values).mcseMean(),
                series.load(averages.squares).mcseMean() * pooled.sd() / 2,
                essBulk,
                Math.min(essOfShare(series.load(averages.belowQ5)), essOfShare(series.load(averages.belowQ95))),
                pooled.rhat());
    }

    List<Problem> problems() {
        return tooShort.isEmpty()
                ? List.of()
                : List.of(Problem.failure(
                        "The run is shorter than " + FEWEST_CORRELATION_TIMES + " autocorrelation times of "
                                + VariableNames.list(tooShort, 3) + ".",
                        "Take more draws. If that does not help, walkers may be caught in separate modes: try"
                                + " ParallelTempering or Smc."));
    }

    String describe(int ensembles, int length) {
        return ensembles + (ensembles == 1 ? " ensemble of " : " ensembles of ") + walkers + " walkers, "
                + length / walkers + " draws each";
    }

    /** Returns the ESS of a function of one walker, from its mean square and the series of its averages. */
    private static double ess(double meanSquare, ChainAnalysis averages) {
        return (meanSquare - averages.mean() * averages.mean()) / Math.pow(averages.mcseMean(), 2);
    }

    /** An indicator is its own square. */
    private static double essOfShare(ChainAnalysis shares) {
        return ess(shares.mean(), shares);
    }

    /** Averages over the walkers, by ensemble and draw. One pass makes them all. */
    private final class Averages {
        final double[][] values;
        final double[][] squares;
        final double[][] clipped;
        final double[][] clippedSquares;
        final double[][] belowQ5;
        final double[][] belowQ95;

        private final double mean;
        private final double perSd;
        private final double median;
        private final double lowest;
        private final double highest;
        private final double q5;
        private final double q95;

        Averages(double[][] draws, ChainAnalysis pooled) {
            mean = pooled.mean();
            perSd = 1 / pooled.sd();
            median = pooled.quantile(0.5);
            lowest = pooled.quantile(CLIPPED);
            highest = pooled.quantile(1 - CLIPPED);
            q5 = pooled.quantile(0.05);
            q95 = Math.min(pooled.quantile(0.95), Math.nextDown(pooled.quantile(1)));
            int length = draws[0].length / walkers;
            values = new double[draws.length][length];
            squares = new double[draws.length][length];
            clipped = new double[draws.length][length];
            clippedSquares = new double[draws.length][length];
            belowQ5 = new double[draws.length][length];
            belowQ95 = new double[draws.length][length];
            for (int ensemble = 0; ensemble < draws.length; ensemble++) {
                for (int draw = 0; draw < length; draw++) {
                    average(draws[ensemble], ensemble, draw);
                }
            }
        }

        private void average(double[] series, int ensemble, int draw) {
            double sum = 0;
            double sumOfSquares = 0;
            double clippedSum = 0;
            double clippedSumOfSquares = 0;
            int low = 0;
            int notHigh = 0;
            for (int i = draw * walkers; i < (draw + 1) * walkers; i++) {
                double x = series[i];
                double standard = (x - mean) * perSd;
                // About the median, since under heavy tails the mean may lie far outside what is left.
                double cut = ((x < lowest ? lowest : x > highest ? highest : x) - median) * perSd;
                sum += x;
                sumOfSquares += standard * standard;
                clippedSum += cut;
                clippedSumOfSquares += cut * cut;
                low += x <= q5 ? 1 : 0;
                notHigh += x <= q95 ? 1 : 0;
            }
            values[ensemble][draw] = sum / walkers;
            squares[ensemble][draw] = sumOfSquares / walkers;
            clipped[ensemble][draw] = clippedSum / walkers;
            clippedSquares[ensemble][draw] = clippedSumOfSquares / walkers;
            belowQ5[ensemble][draw] = (double) low / walkers;
            belowQ95[ensemble][draw] = (double) notHigh / walkers;
        }
    }
}
