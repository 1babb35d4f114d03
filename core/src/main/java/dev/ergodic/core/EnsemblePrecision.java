package dev.ergodic.core;

import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.diagnostics.ChainAnalysis;
import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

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
        double mean = pooled.mean();
        double sd = pooled.sd();
        double lowest = pooled.quantile(CLIPPED);
        double highest = pooled.quantile(1 - CLIPPED);
        double q5 = pooled.quantile(0.05);
        double q95 = Math.min(pooled.quantile(0.95), Math.nextDown(pooled.quantile(1)));
        DoubleUnaryOperator clipped = x -> (Math.max(lowest, Math.min(highest, x)) - mean) / sd;
        if (averages(draws, clipped).essMean() < FEWEST_CORRELATION_TIMES * draws.length) {
            tooShort.add(name);
        }
        return new VariableSummary.Precision(
                averages(draws, x -> x).mcseMean(),
                averages(draws, x -> Math.pow((x - mean) / sd, 2)).mcseMean() * sd / 2,
                ess(draws, clipped),
                Math.min(ess(draws, x -> x <= q5 ? 1 : 0), ess(draws, x -> x <= q95 ? 1 : 0)),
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

    private double ess(double[][] draws, DoubleUnaryOperator function) {
        ChainAnalysis averages = averages(draws, function);
        double mean = averages.mean();
        double variance = averages(draws, x -> Math.pow(function.applyAsDouble(x) - mean, 2))
                .mean();
        return variance / Math.pow(averages.mcseMean(), 2);
    }

    private ChainAnalysis averages(double[][] draws, DoubleUnaryOperator function) {
        double[][] averages = new double[draws.length][draws[0].length / walkers];
        for (int ensemble = 0; ensemble < draws.length; ensemble++) {
            for (int draw = 0; draw < averages[ensemble].length; draw++) {
                double sum = 0;
                for (int i = draw * walkers; i < (draw + 1) * walkers; i++) {
                    sum += function.applyAsDouble(draws[ensemble][i]);
                }
                averages[ensemble][draw] = sum / walkers;
            }
        }
        return ChainAnalysis.of(averages);
    }
}
