package dev.ergodic.benchmarks.peers;

import static dev.ergodic.benchmarks.peers.TableFigures.text;

import dev.ergodic.core.Summary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** The time to summarise the same draws, beside ArviZ's. Each figure is the median of three runs. */
public final class SummaryComparison {
    private static final int VARIABLES = 1000;
    private static final int REPEATS = 3;

    private SummaryComparison() {}

    /** Times both sides. */
    public static String markdown(PeerFolder peers) throws IOException {
        Path python = peers.installed("arviz/bin/python");
        Path program = peers.program("arviz_summary.py");
        double[][][] values = draws();
        Path file = program.resolveSibling("arviz_draws.bin");
        ByteBuffer bytes = ByteBuffer.allocate(VARIABLES * Contest.CHAINS * Contest.DRAWS * Double.BYTES);
        Arrays.stream(values)
                .flatMap(Arrays::stream)
                .flatMapToDouble(Arrays::stream)
                .forEach(bytes::putDouble);
        Files.write(file, bytes.array());
        double theirs = Program.start(
                        peers.prefix(), python, program, VARIABLES, Contest.CHAINS, Contest.DRAWS, REPEATS, file)
                .figures()[0];

        List<String> names =
                IntStream.range(0, VARIABLES).mapToObj(i -> "x[" + i + "]").toList();
        double[] seconds = new double[REPEATS];
        for (int repeat = 0; repeat < REPEATS; repeat++) {
            long start = System.nanoTime();
            Summary.ofChains(names, values).toFullString();
            seconds[repeat] = (System.nanoTime() - start) / 1e9;
        }
        double ours = TableFigures.median(Arrays.stream(seconds));
        return String.join(
                "\n",
                "| draws | Ergodic, s | its first run, s | ArviZ, s | ratio |",
                "|---|---|---|---|---|",
                "| 4 × 1000 of 1000 variables | %s | %s | %s | %s× |"
                        .formatted(text(ours), text(seconds[0]), text(theirs), text(theirs / ours)));
    }

    /** Autoregressions, with correlations from −0.3 to 0.9. */
    private static double[][][] draws() {
        SplittableRandom random = new SplittableRandom(1);
        double[][][] values = new double[VARIABLES][Contest.CHAINS][Contest.DRAWS];
        for (double[][] variable : values) {
            double correlation = random.nextDouble(-0.3, 0.9);
            for (double[] chain : variable) {
                chain[0] = random.nextGaussian();
                for (int i = 1; i < chain.length; i++) {
                    chain[i] =
                            random.nextGaussian(correlation * chain[i - 1], Math.sqrt(1 - correlation * correlation));
                }
            }
        }
        return values;
    }
}
