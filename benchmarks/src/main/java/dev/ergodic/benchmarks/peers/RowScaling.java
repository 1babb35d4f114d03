package dev.ergodic.benchmarks.peers;

import static dev.ergodic.benchmarks.peers.TableFigures.text;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.io.IOException;
import java.lang.ref.Reference;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.StringJoiner;

/** The mean time of one gradient of a logistic regression, on one thread, beside that of Stan's GLM function alone. */
public final class RowScaling {
    private static final double HEAP_PER_DATA = 2.5;
    private static final long SMALLEST_HEAP = 64_000_000;
    private static final int MOST_ROWS_FOR_STAN = 1_000_000;
    /** Each side times enough gradients to pass over this many rows. */
    private static final int TIMED_ROWS = 100_000_000;

    private RowScaling() {}

    /** Times each size in a JVM of its own, which fails if the model and the caller's arrays outgrow its heap. */
    public static String markdown(PeerFolder peers, int[] sizes) throws IOException {
        StringJoiner table = new StringJoiner("\n");
        table.add("| rows | µs per gradient | ns per row | Stan's GLM, µs | ratio | data, MB | heap limit, MB |");
        table.add("|---|---|---|---|---|---|---|");
        for (int rows : sizes) {
            double stan = rows <= MOST_ROWS_FOR_STAN ? stanMicros(peers, rows) : Double.NaN;
            long heap = Math.max(SMALLEST_HEAP, (long) (HEAP_PER_DATA * SimulatedRows.bytes(rows)));
            double ours = Program.java(List.of("-Xmx" + heap / 1024 + "k"), RowScaling.class, rows)
                    .figures()[0];
            table.add("| %s | %s | %s | %s | %s | %s | %s |"
                    .formatted(
                            text(rows),
                            text(ours),
                            text(1000 * ours / rows),
                            text(stan),
                            text(stan / ours),
                            text(SimulatedRows.bytes(rows) / 1e6),
                            text(heap / 1e6)));
        }
        return table.toString();
    }

    /** Our side: takes the number of rows, makes a few draws, and prints the microseconds of a gradient. */
    public static void main(String[] arguments) {
        int rows = Integer.parseInt(arguments[0]);
        SimulatedRows data = new SimulatedRows(rows);
        try {
            Model model = data.model();
            Sampling.of(model)
                    .using(Nuts.defaults().maxDepth(1))
                    .chains(1)
                    .warmup(0)
                    .draws(2)
                    .seed(1)
                    .run();
            GradientLogDensity density = model.evaluator();
            microsPerGradient(density, rows);
            System.out.println(microsPerGradient(density, rows));
        } finally {
            // The caller's arrays count against the heap to the end.
            Reference.reachabilityFence(data);
        }
    }

    private static int gradients(int rows) {
        return Math.max(1, TIMED_ROWS / Math.max(1000, rows));
    }

    private static double microsPerGradient(GradientLogDensity density, int rows) {
        double[] position =
                new SplittableRandom(1).doubles(density.dimension(), -0.5, 0.5).toArray();
        double[] gradient = new double[position.length];
        long start = System.nanoTime();
        for (int i = 0; i < gradients(rows); i++) {
            density.logDensityAndGradient(position, gradient);
        }
        return (System.nanoTime() - start) / 1e3 / gradients(rows);
    }

    /** Stan's own profiler times the function, forwards and backwards, in a chain that hardly moves. */
    private static double stanMicros(PeerFolder peers, int rows) throws IOException {
        Path home = peers.installed("cmdstan-tuned");
        Path executable = peers.program("logistic_rows.stan").resolveSibling("logistic_rows");
        Program.start(home, peers.installed("bin/make"), executable).await();
        Path folder = Files.createDirectories(peers.prefix().resolve("runs/cmdstan/logistic_rows"));
        Files.writeString(folder.resolve("data.json"), "{\"N\": " + rows + ", \"K\": " + SimulatedRows.COLUMNS + "}");
        Program.start(
                        folder,
                        executable,
                        "sample",
                        "num_warmup=0",
                        "num_samples=" + gradients(rows) / 2,
                        "adapt",
                        "engaged=0",
                        "algorithm=hmc",
                        "engine=nuts",
                        "max_depth=1",
                        "stepsize=1e-7",
                        "init=0.5",
                        "data",
                        "file=data.json",
                        "random",
                        "seed=1")
                .await();
        DataFile profile = DataFile.csv(folder.resolve("profile.csv"));
        return 1e6 * profile.doubles("total_time")[0] / profile.doubles("autodiff_calls")[0];
    }
}
