package dev.ergodic.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Statistic;
import dev.ergodic.io.internal.OutputFiles;
import java.io.Closeable;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Writes one chain's Stan CSV file, draw by draw. */
final class StanCsvWriter implements Closeable {
    /** Starts the comment that names a column as constant by construction. */
    static final String CONSTANT = "Constant|";

    private static final Statistic[] STATISTICS = Statistic.values();
    private static final long FLUSH_NANOS = 1_000_000_000;

    /** Ends where the number of draws goes, which is filled in on closing. */
    private static final String OPENING = """
            # Written by Ergodic. The algorithm, metric and max_depth below are placeholders that Stan's readers need.
            # stan_version_major = 2
            # stan_version_minor = 36
            # stan_version_patch = 0
            # model = ergodic
            # method = sample
            #   sample
            #     num_samples =\s""";

    private final Path file;
    private final CsvWriter csv;
    private final int[] order;
    private final String[] row;
    private final Set<Problem> caveats = new LinkedHashSet<>();
    private int caveatsWritten;
    private int count;
    private long flushedAt = System.nanoTime();

    StanCsvWriter(
            Path file,
            List<String> names,
            List<String> constants,
            int chain,
            long seed,
            int warmup,
            List<Problem> caveats)
            throws IOException {
        this.file = file;
        List<String> columns = DrawColumns.forStan(names);
        order = ElementName.order(names.stream().map(ElementName::parse).toList(), true);
        row = new String[STATISTICS.length + order.length];
        Arrays.setAll(
                row,
                i -> i < STATISTICS.length
                        ? DrawColumns.name(STATISTICS[i])
                        : columns.get(order[i - STATISTICS.length]));
        // Not a channel, which an interrupt would close with draws still unwritten.
        FileOutputStream out = new FileOutputStream(OutputFiles.prepare(file).toFile());
        try {
            out.write((OPENING + settings(chain, seed, warmup)).getBytes(UTF_8));
        } catch (IOException e) {
            out.close();
            throw e;
        }
        csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(out, UTF_8);
        Set<String> constant = Set.copyOf(constants);
        for (int i : order) {
            if (constant.contains(names.get(i))) {
                csv.writeComment(" " + CONSTANT + columns.get(i));
            }
        }
        this.caveats.addAll(caveats);
        writeCaveats();
        csv.writeRecord(row);
    }

    /** Adds caveats that came to light during the run. They go at the end, since CmdStanPy allows none among the draws. */
    void note(List<Problem> found) {
        caveats.addAll(found);
    }

    private void writeCaveats() {
        caveats.stream().skip(caveatsWritten).forEach(caveat -> csv.writeComment(" " + CaveatComment.of(caveat)));
        caveatsWritten = caveats.size();
    }

    /** CmdStanPy refuses a warm-up of 0, so 1 stands for none or unknown. */
    private static String settings(int chain, long seed, int warmup) {
        return String.format(Locale.ROOT, """
            %10s
            #     num_warmup = %d
            #     save_warmup = 0
            #     thin = 1
            #     algorithm = hmc
            #       hmc
            #         engine = nuts
            #           nuts
            #             max_depth = 10
            #         metric = unit_e
            # id = %d
            # random
            #   seed = %d
            """, "", Math.max(1, warmup), chain + 1, seed);
    }

    void write(double[] values, double[] statistics) throws IOException {
        for (int i = 0; i < STATISTICS.length; i++) {
            Statistic statistic = STATISTICS[i];
            row[i] = DrawColumns.format(Double.isNaN(statistics[i]) && isCount(statistic) ? 0 : statistics[i]);
            if (count == 0 && statistic == Statistic.STEP_SIZE) {
                csv.writeComment(" Adaptation terminated")
                        .writeComment(" Step size = " + row[i])
                        .writeComment(" No free parameters for unit metric");
            }
        }
        for (int i = 0; i < order.length; i++) {
            row[STATISTICS.length + i] = DrawColumns.format(values[order[i]]);
        }
        csv.writeRecord(row);
        count++;
        if (System.nanoTime() - flushedAt > FLUSH_NANOS) {
            csv.flush();
            flushedAt = System.nanoTime();
        }
    }

    /** Other readers cast these to integers or booleans, and would take NaN for a divergence. */
    private static boolean isCount(Statistic statistic) {
        return statistic == Statistic.TREE_DEPTH || statistic == Statistic.STEPS || statistic == Statistic.DIVERGENT;
    }

    @Override
    public void close() throws IOException {
        try (csv) {
            // CmdStanPy looks for two lines of comment after the draws.
            csv.writeComment(" ").writeComment(" End of the draws");
            writeCaveats();
        }
        try (RandomAccessFile written = new RandomAccessFile(file.toFile(), "rw")) {
            written.seek(OPENING.length());
            written.writeBytes(Integer.toString(count));
        }
    }
}
