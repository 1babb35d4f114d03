package dev.ergodic.benchmarks.features;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.diagnostics.AcceptanceRate;
import dev.ergodic.diagnostics.Autocorrelation;
import dev.ergodic.diagnostics.Bfmi;
import dev.ergodic.diagnostics.Ess;
import dev.ergodic.diagnostics.LogWeights;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.Mcse;
import dev.ergodic.diagnostics.ModelComparison;
import dev.ergodic.diagnostics.Psis;
import dev.ergodic.diagnostics.RankCalibration;
import dev.ergodic.diagnostics.Rhat;
import dev.ergodic.diagnostics.SteinDiscrepancy;
import dev.ergodic.diagnostics.Waic;
import dev.ergodic.diagnostics.WeightedAnalysis;
import dev.ergodic.io.CheckPlots;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Each diagnostic on plain arrays, and the checks of a sampler. */
final class DiagnosticFeatures {
    private static final int DRAWS = 1000;

    private DiagnosticFeatures() {}

    static List<Feature> all() {
        return List.of(
                ofChains("rhat", 0.5, Rhat::of),
                ofChains("ess-bulk", 0.5, Ess::bulk),
                ofChains("ess-tail", 0.5, Ess::tail),
                ofChains("ess-unsplit", 0.5, Ess::unsplit),
                ofChains("ess-slow-chain", 0.999, Ess::bulk),
                ofChains("mcse-mean", 0.5, Mcse::mean),
                ofChains("mcse-sd", 0.5, Mcse::sd),
                ofChains("mcse-quantile", 0.5, chains -> Mcse.quantile(chains, 0.9)),
                ofChains("autocorrelation", 0.5, chains -> Autocorrelation.of(chains[0])),
                ofChains("bfmi", 0.5, chains -> Bfmi.of(chains[0])),
                ofChains("acceptance-rate", 0.5, AcceptanceRate::of),
                ofWeights("psis", logWeights -> Psis.of(logWeights).logWeights()),
                ofWeights("log-weights", logWeights -> LogWeights.logMeanError(logWeights) + Ess.kish(logWeights)),
                ofWeights(
                        "weighted",
                        logWeights ->
                                WeightedAnalysis.of(logWeights).load(logWeights).quantile(0.9)),
                new Feature("diagnostic/stein", 200, "points", Growth.QUADRATIC, n -> {
                    double[][] points = normals(n, 5);
                    return () -> SteinDiscrepancy.of(points, points);
                }),
                ofRanks("diagnostic/ranks", ranks -> RankCalibration.of(ranks).pValue()),
                ofRanks(
                        "plot/calibration",
                        ranks ->
                                CheckPlots.ranks(RankCalibration.of(ranks), "x").svg()),
                ofTable("loo/table", Loo::of),
                ofTable("waic/table", Waic::of),
                new Feature("loo/draws", 4000, "draws", Growth.SORTING, n -> {
                    double[][] table = logLikelihoods(n, 20, 0);
                    return () -> Loo.of(table);
                }),
                new Feature("plot/pareto-k", 1000, "rows", rows -> {
                    Loo loo = Loo.of(logLikelihoods(100, rows, 0));
                    return () -> CheckPlots.paretoK(loo).svg();
                }),
                new Feature("compare/models", 3, "models", Growth.QUADRATIC, DiagnosticFeatures::comparing),
                new Feature(
                        "sampler-check/kernel",
                        20_000,
                        "steps",
                        n -> SamplerCheck.of(RandomWalk.defaults(), Targets.skewed(2))
                                .steps(n)::run),
                new Feature(
                        "sampler-check/plan",
                        10_000,
                        "steps",
                        n -> SamplerCheck.ofPlan(target -> Sampling.of(target).using(Nuts.defaults()), Targets.ridge())
                                .steps(n)::run),
                new Feature(
                        "targets/draws",
                        10_000,
                        "draws",
                        n -> () -> Targets.skewed(10).draws(n, 1)));
    }

    static double[][] normals(int rows, int columns) {
        KeyedRandom random = new KeyedRandom(1);
        double[][] values = new double[rows][columns];
        for (double[] row : values) {
            Variates.normals(random, row);
        }
        return values;
    }

    /** Four autoregressive chains. */
    private static Feature ofChains(String name, double correlation, Function<double[][], Object> diagnostic) {
        return new Feature("diagnostic/" + name, DRAWS, "draws", Growth.SORTING, n -> {
            double[][] chains = normals(4, n);
            for (double[] chain : chains) {
                for (int i = 1; i < n; i++) {
                    chain[i] += correlation * chain[i - 1];
                }
            }
            return () -> diagnostic.apply(chains);
        });
    }

    private static Feature ofWeights(String name, Function<double[], Object> diagnostic) {
        return new Feature("diagnostic/" + name, 10_000, "draws", Growth.SORTING, n -> {
            double[] logWeights = normals(1, n)[0];
            return () -> diagnostic.apply(logWeights);
        });
    }

    private static Feature ofRanks(String name, Function<int[], Object> work) {
        return new Feature(name, 200, "ranks", n -> {
            int[] ranks =
                    new KeyedRandom(1).ints(n, 0, RankCalibration.DRAWS + 1).toArray();
            return () -> work.apply(ranks);
        });
    }

    private static Feature ofTable(String name, Function<double[][], Object> estimate) {
        return new Feature(name, 200, "rows", rows -> {
            double[][] table = logLikelihoods(4 * DRAWS, rows, 0);
            return () -> estimate.apply(table);
        });
    }

    private static Feature.Task comparing(int models) {
        Map<String, Loo> fits = new HashMap<>();
        for (int model = 0; model < models; model++) {
            fits.put("model " + model, Loo.of(logLikelihoods(100, 200, Math.sin(model))));
        }
        return () -> ModelComparison.of(fits).stackingWeights();
    }

    /** Those of a normal law whose mean is uncertain. */
    private static double[][] logLikelihoods(int draws, int rows, double centre) {
        double[] y = Evaluations.wave(rows);
        return Arrays.stream(normals(1, draws)[0])
                .mapToObj(z -> IntStream.range(0, rows)
                        .mapToDouble(i -> -2 * Math.pow(centre + 0.05 * z - y[i], 2))
                        .toArray())
                .toArray(double[][]::new);
    }
}
