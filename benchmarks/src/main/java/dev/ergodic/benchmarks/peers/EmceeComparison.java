package dev.ergodic.benchmarks.peers;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Walkers;
import dev.ergodic.samplers.ensemble.Ensemble;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.IntStream;

/**
 * Evaluations a second of the stretch move on a standard normal: ours beside emcee's. Both run one ensemble on one
 * thread, make the same number of moves and store their draws. Each figure is the median of five runs.
 *
 * @param first our first run in this JVM, which pays for compiling the code
 * @param plain emcee with a Python function of one walker
 * @param vectorized emcee with a NumPy function of half the ensemble, its fastest way
 */
public record EmceeComparison(int walkers, double first, double ours, double plain, double vectorized) {
    private static final int DIMENSION = 10;
    private static final int MOVES = 256_000;
    private static final int REPEATS = 5;
    /** One of our steps moves each walker this often, in ten dimensions. */
    private static final int SWEEPS_PER_STEP = 4;

    /** Times both sides. */
    public static EmceeComparison run(PeerFolder folder, int walkers) throws IOException {
        int sweeps = Math.max(SWEEPS_PER_STEP, MOVES / walkers);
        Path python = folder.installed("emcee/bin/python");
        Path program = folder.program("emcee_rate.py");
        Path rates = program.resolveSibling("emcee_rates.txt");
        Program.start(folder.prefix(), python, program, DIMENSION, walkers, sweeps, REPEATS, rates)
                .await();
        double[] theirs = Files.readAllLines(rates).stream()
                .mapToDouble(Double::parseDouble)
                .toArray();

        Plan<Walkers> plan = Sampling.of(LogDensity.of(DIMENSION, x -> -0.5 * Vectors.dot(x, x)))
                .using(Ensemble.stretch().walkers(walkers))
                .chains(1)
                .warmup(0)
                .draws(sweeps / SWEEPS_PER_STEP);
        double[] ours = IntStream.range(0, REPEATS)
                .mapToDouble(seed -> rate(plan.seed(seed)))
                .toArray();
        double first = ours[0];
        Arrays.sort(ours);
        return new EmceeComparison(walkers, first, ours[REPEATS / 2], theirs[0], theirs[1]);
    }

    /** Returns the comparisons as a table. */
    public static String markdown(List<EmceeComparison> rows) {
        StringJoiner table = new StringJoiner("\n");
        table.add("| walkers | Ergodic | its first run | emcee | emcee, vectorized | ratios |");
        table.add("|---|---|---|---|---|---|");
        for (EmceeComparison row : rows) {
            table.add(String.format(
                    Locale.ROOT,
                    "| %d | %,.0f | %,.0f | %,.0f | %,.0f | %.0f×, %.1f× |",
                    row.walkers,
                    row.ours,
                    row.first,
                    row.plain,
                    row.vectorized,
                    row.ours / row.plain,
                    row.ours / row.vectorized));
        }
        return table.toString();
    }

    private static double rate(Plan<Walkers> plan) {
        long start = System.nanoTime();
        long evaluations = plan.run().densityEvaluations();
        return evaluations / ((System.nanoTime() - start) / 1e9);
    }
}
