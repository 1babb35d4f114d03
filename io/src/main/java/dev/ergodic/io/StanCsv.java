package dev.ergodic.io;

import dev.ergodic.core.Chains;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.internal.Require;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Draws in CmdStan's CSV format, one file for each chain, which CmdStanPy and ArviZ read.
 *
 * <p>Indices in the files start at 1 and matrices are column-major, so {@code cov[0,1]} is the column {@code cov.1.2}.
 * Reading and writing convert. Doubles are written exactly, whatever the locale.
 */
public final class StanCsv {
    private StanCsv() {}

    /**
     * Writes {@code fit_1.csv}, {@code fit_2.csv} and so on, given {@code fit.csv}, and returns those files. Files of
     * these names are replaced.
     */
    public static List<Path> write(Chains chains, Path file) throws IOException {
        double[][][] values = chains.names().stream().map(chains::values).toArray(double[][][]::new);
        List<Optional<double[][]>> statistics =
                Arrays.stream(Statistic.values()).map(chains::statistic).toList();
        double[] draw = new double[values.length];
        double[] measured = new double[statistics.size()];
        List<Problem> caveats = Stream.concat(chains.caveats().stream(), chains.run().problems().stream())
                .toList();
        List<Path> files = new ArrayList<>();
        for (int chain = 0; chain < chains.chainCount(); chain++) {
            files.add(chainFile(file, chain));
            try (StanCsvWriter writer = new StanCsvWriter(
                    files.get(chain),
                    chains.names(),
                    chains.constants(),
                    chain,
                    chains.seed(),
                    chains.warmupIterations(),
                    caveats)) {
                for (int i = 0; i < chains.drawCount(); i++) {
                    for (int v = 0; v < draw.length; v++) {
                        draw[v] = values[v][chain][i];
                    }
                    for (int s = 0; s < measured.length; s++) {
                        measured[s] = statistics.get(s).isPresent()
                                ? statistics.get(s).get()[chain][i]
                                : Double.NaN;
                    }
                    writer.write(draw, measured);
                }
            } catch (UncheckedIOException e) {
                throw e.getCause();
            }
        }
        return List.copyOf(files);
    }

    /**
     * Returns a sink that writes the same files as {@link #write} while the chains run. They can be {@link #read} at
     * any time, and after a crash. A failure to write ends the run with an {@link UncheckedIOException}.
     */
    public static DrawSink sink(Path file) {
        return new StanCsvSink(file);
    }

    /** Reads one chain from each file. See {@link #read(List)}. */
    public static Chains read(Path... files) throws IOException {
        return read(List.of(files));
    }

    /**
     * Reads one chain from each file, leaving out saved warm-up. A file that was cut off gives its whole lines, and
     * chains are shortened to the shortest; the summary then has a warning.
     *
     * @throws FileFormatException if a file is not the output of sampling, has no draws, or has other variables
     */
    public static Chains read(List<Path> files) throws IOException {
        Require.that(!files.isEmpty(), "there must be at least one file to read");
        List<StanCsvChain> chains = new ArrayList<>();
        for (Path file : files) {
            chains.add(new StanCsvChain(file));
        }
        return StanCsvJoin.of(chains);
    }

    static Path chainFile(Path file, int chain) {
        return file.resolveSibling(
                String.valueOf(file.getFileName()).replaceFirst("(?i)\\.csv$", "") + "_" + (chain + 1) + ".csv");
    }
}
