package dev.ergodic.io;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Result;
import dev.ergodic.core.Statistic;
import dev.ergodic.io.internal.OutputFiles;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One table with a row for each draw, in the layout of R's {@code posterior::draws_df}, which pandas and spreadsheets
 * open too. Its columns are {@code .chain}, {@code .iteration} and {@code .draw}, the variables, and then any sampler
 * statistics or {@code .log_weight}. All counting starts at 1, so {@code cov[0,1]} is the column {@code cov[1,2]}.
 */
public final class TidyCsv {
    private TidyCsv() {}

    /** Writes the draws of any result that has some, replacing any file of this name. */
    public static void write(Result result, Path file) throws IOException {
        PooledDraws draws = PooledDraws.require(result, "a tidy CSV file");
        List<String> header = new ArrayList<>(List.of(".chain", ".iteration", ".draw"));
        List<double[]> columns = new ArrayList<>();
        List<ElementName> names =
                result.names().stream().map(ElementName::parse).toList();
        for (int i : ElementName.order(names, true)) {
            header.add(DrawColumns.forR(names.get(i)));
            columns.add(draws.values().apply(result.names().get(i)));
        }
        if (result instanceof Chains chains) {
            for (Statistic statistic : Statistic.values()) {
                chains.statistic(statistic).ifPresent(series -> {
                    header.add(DrawColumns.name(statistic));
                    columns.add(Arrays.stream(series)
                            .flatMapToDouble(Arrays::stream)
                            .toArray());
                });
            }
        }
        if (draws.logWeights() != null) {
            header.add(".log_weight");
            columns.add(draws.logWeights());
        }
        try (CsvWriter csv = CsvWriter.builder().lineDelimiter(LineDelimiter.LF).build(OutputFiles.prepare(file))) {
            csv.writeRecord(header);
            String[] row = new String[header.size()];
            int length = draws.count() / draws.chains();
            for (int i = 0; i < draws.count(); i++) {
                row[0] = Integer.toString(i / length + 1);
                row[1] = Integer.toString(i % length + 1);
                row[2] = Integer.toString(i + 1);
                for (int c = 0; c < columns.size(); c++) {
                    row[c + 3] = DrawColumns.format(columns.get(c)[i]);
                }
                csv.writeRecord(row);
            }
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }
}
