package dev.ergodic.benchmarks.peers;

import static dev.ergodic.benchmarks.peers.TableFigures.median;
import static dev.ergodic.benchmarks.peers.TableFigures.text;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;

/** Whole fits of a logistic regression on one thread and on two. Each time is the median of three, after two more. */
public final class CoreScaling {
    private static final int REPEATS = 3;

    private CoreScaling() {}

    /** Times four chains, and one chain on a million rows. */
    public static String markdown() {
        return String.join(
                "\n",
                "| fit | one thread, s | two threads, s | ratio | same bits |",
                "|---|---|---|---|---|",
                row("4 chains, 10,000 rows", plan(10_000, Nuts.defaults())),
                row(
                        "1 short chain, 1,000,000 rows",
                        plan(1_000_000, Nuts.defaults().maxDepth(3))
                                .chains(1)
                                .warmup(30)
                                .draws(20)));
    }

    private static Plan<Chains> plan(int rows, Nuts sampler) {
        return Sampling.of(new SimulatedRows(rows).model()).using(sampler).seed(1);
    }

    private static String row(String name, Plan<Chains> plan) {
        Chains first = plan.threads(2).run();
        // Until the JIT compiler is done, it takes the second core.
        plan.threads(2).run();
        double[][] seconds = new double[2][REPEATS];
        boolean same = true;
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            for (int threads = 1; threads <= 2; threads++) {
                long start = System.nanoTime();
                Chains fit = plan.threads(threads).run();
                seconds[threads - 1][repeat] = (System.nanoTime() - start) / 1e9;
                for (String variable : fit.names()) {
                    same &= Arrays.deepEquals(fit.values(variable), first.values(variable));
                }
            }
        }
        double one = median(Arrays.stream(seconds[0]));
        double two = median(Arrays.stream(seconds[1]));
        return "| %s | %s | %s | %s× | %s |"
                .formatted(name, text(one), text(two), text(one / two), same ? "yes" : "NO");
    }
}
