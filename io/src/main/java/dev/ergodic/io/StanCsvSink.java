package dev.ergodic.io;

import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Problem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Streams a run's draws to a Stan CSV file for each chain. Chains share nothing, so they need no lock. */
final class StanCsvSink implements DrawSink {
    private final Path file;
    private final List<StanCsvWriter> writers = new ArrayList<>();

    private List<Problem> caveats = List.of();
    private List<String> constants = List.of();

    StanCsvSink(Path file) {
        this.file = file;
    }

    @Override
    public void open(List<String> names, int chains, long seed) {
        try {
            for (int chain = 0; chain < chains; chain++) {
                writers.add(
                        new StanCsvWriter(StanCsv.chainFile(file, chain), names, constants, chain, seed, 0, caveats));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void accept(int chain, double[] values, double[] statistics) {
        try {
            writers.get(chain).write(values, statistics);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void note(List<Problem> found) {
        caveats = found;
        writers.forEach(writer -> writer.note(found));
    }

    @Override
    public void noteConstants(List<String> names) {
        constants = names;
    }

    @Override
    public void close() {
        UncheckedIOException failure = null;
        for (StanCsvWriter writer : writers) {
            try {
                writer.close();
            } catch (IOException | UncheckedIOException e) {
                failure = new UncheckedIOException(new IOException("could not finish the files of " + file, e));
            }
        }
        writers.clear();
        if (failure != null) {
            throw failure;
        }
    }
}
