package dev.ergodic.examples.tour;

import de.siegmar.fastcsv.writer.CsvWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;

/** Runs the tour's experiments, and writes what they find. */
public final class Tour {
    private static final List<Chapter> CHAPTERS = List.of(
            GridAgainstMonteCarlo.CHAPTER,
            GaussianShell.CHAPTER,
            RejectionRates.CHAPTER,
            ImportanceWeights.CHAPTER,
            RandomWalkScaling.CHAPTER,
            GradientScaling.CHAPTER,
            StepSizes.CHAPTER,
            FunnelNeck.CHAPTER,
            TwoModes.CHAPTER,
            MinibatchBias.CHAPTER,
            FirstDemos.CHAPTER);

    private Tour() {}

    /** Returns the ids of the chapters, in order. */
    public static List<String> chapters() {
        return CHAPTERS.stream().map(Chapter::id).toList();
    }

    /** Returns, for each chapter, where the gallery shows its point. */
    public static List<String> galleryAddresses() {
        return CHAPTERS.stream().map(Chapter::galleryAddress).toList();
    }

    /**
     * Runs those of the {@link #chapters()} that are named. Into the folder go {@code index.html}, a CSV file for each
     * table and an SVG file for each picture, which replace files of the same names.
     *
     * @param progress takes a line of text as each chapter starts
     * @return the page
     */
    public static Path write(List<String> ids, long seed, Path folder, Consumer<String> progress) throws IOException {
        Files.createDirectories(folder);
        List<Chapter> chosen =
                CHAPTERS.stream().filter(chapter -> ids.contains(chapter.id())).toList();
        TourPage page = new TourPage(seed);
        for (int i = 0; i < chosen.size(); i++) {
            Chapter chapter = chosen.get(i);
            progress.accept("[" + (i + 1) + "/" + chosen.size() + "] " + chapter.heading());
            Findings findings = chapter.run(seed);
            page.add(chapter, findings);
            findings.picture().save(folder.resolve("chapter-" + chapter.id() + ".svg"));
            for (Table table : findings.tables()) {
                writeCsv(table, folder.resolve(table.name() + ".csv"));
            }
        }
        return Files.writeString(folder.resolve("index.html"), page.html());
    }

    private static void writeCsv(Table table, Path file) throws IOException {
        try (CsvWriter csv = CsvWriter.builder().build(file)) {
            csv.writeRecord(table.headers());
            for (List<Object> row : table.cells()) {
                csv.writeRecord(row.stream()
                        .map(cell -> cell.equals(Double.NaN) ? "" : cell.toString())
                        .toList());
            }
        }
    }
}
