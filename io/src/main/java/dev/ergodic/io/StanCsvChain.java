package dev.ergodic.io;

import static dev.ergodic.io.FileFormatException.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.CsvRecordHandler;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import dev.ergodic.core.Problem;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** The settings, columns and draws of one Stan CSV file. */
final class StanCsvChain {
    private static final int MOST_COLUMNS = 5_000_000;
    private static final int LONGEST_LINE = 1 << 27;
    /** A row whose first cell is #DIV/0! or the like would pass for a comment. */
    private static final Pattern SPREADSHEET_ERROR = Pattern.compile("([A-Z/0]+[!?]|N/A),[^,]");

    final Path file;
    final List<Problem> caveats = new ArrayList<>();
    /** The columns that the file declares constant by construction. */
    final Set<String> constants = new HashSet<>();

    private final Map<String, String> settings = new HashMap<>();
    private List<String> header = List.of();
    private final List<DoubleStream.Builder> columns = new ArrayList<>();
    private int rows;
    private int warmupRows;
    private boolean endsMidLine;

    StanCsvChain(Path file) throws IOException {
        this.file = file;
        try (LastCharacter text = new LastCharacter(new InputStreamReader(Files.newInputStream(file), UTF_8));
                CsvReader<CsvRecord> reader = CsvReader.builder()
                        .commentStrategy(CommentStrategy.READ)
                        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                        .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                        .maxBufferSize(LONGEST_LINE)
                        .build(
                                CsvRecordHandler.of(
                                        limits -> limits.maxFields(MOST_COLUMNS).maxRecordSize(LONGEST_LINE)),
                                text)) {
            for (Iterator<CsvRecord> records = reader.iterator(); records.hasNext(); ) {
                CsvRecord record = records.next();
                if (record.getFieldCount() == 1 && record.getField(0).isBlank()) {
                    continue;
                }
                if (record.isComment()
                        && SPREADSHEET_ERROR.matcher(record.getField(0)).lookingAt()) {
                    throw error("line " + record.getStartingLineNumber()
                            + " starts with a spreadsheet's error, not a number");
                } else if (record.isComment()) {
                    comment(record.getField(0).strip());
                } else if (header.isEmpty()) {
                    header(record.getFields().stream().map(String::strip).toList());
                } else if (records.hasNext() || text.last == '\n') {
                    draw(record);
                } else {
                    // Even with all its cells, the last number may have lost digits.
                    endsMidLine = true;
                }
            }
        } catch (CsvParseException e) {
            throw error("cannot be read as CSV: " + e.getMessage());
        } catch (UncheckedIOException e) {
            throw new IOException(file + ": " + e.getMessage(), e);
        }
        if (drawCount() <= 0) {
            throw error("there are no draws" + (rows > 0 ? " after warm-up" : ""));
        }
    }

    private void comment(String text) {
        CaveatComment.parse(text).ifPresent(caveats::add);
        int equals = text.indexOf('=');
        if (text.startsWith(StanCsvWriter.CONSTANT)) {
            constants.add(text.substring(StanCsvWriter.CONSTANT.length()));
        } else if (header.isEmpty() && equals > 0) {
            settings.putIfAbsent(
                    text.substring(0, equals).strip(),
                    text.substring(equals + 1).replace("(Default)", "").strip());
        } else if (text.startsWith("Adaptation terminated")) {
            warmupRows = rows;
        }
    }

    private void header(List<String> names) {
        String method = settings.getOrDefault("method", "sample");
        if (!method.equals("sample")) {
            throw error("this is the output of " + quote(method) + ", not of sampling");
        }
        if (!names.getFirst().equals("lp__")) {
            throw error("this is not Stan CSV: the header should start with \"lp__\", but starts with "
                    + quote(names.getFirst()));
        }
        header = names;
        names.forEach(_ -> columns.add(DoubleStream.builder()));
        // The count holds until the comment that ends adaptation is seen, which a file that was cut off may lack.
        boolean saved = Set.of("1", "true").contains(settings.getOrDefault("save_warmup", "0"));
        warmupRows = saved && !"fixed_param".equals(settings.get("algorithm")) ? thinned("num_warmup") : 0;
    }

    private void draw(CsvRecord record) {
        if (record.getFieldCount() != header.size()) {
            throw error("line " + record.getStartingLineNumber() + " has " + record.getFieldCount()
                    + " cells, but the header has " + header.size());
        }
        for (int c = 0; c < header.size(); c++) {
            try {
                columns.get(c).add(DrawColumns.parse(record.getField(c).strip()));
            } catch (NumberFormatException _) {
                throw error("line " + record.getStartingLineNumber() + ", column " + quote(header.get(c)) + ": "
                        + quote(record.getField(c)) + " is not a number");
            }
        }
        rows++;
    }

    List<String> header() {
        return header;
    }

    /** Whether Ergodic wrote the file, so that {@link #constants} is complete. Stan's own models end in "_model". */
    boolean declaresConstants() {
        return "ergodic".equals(settings.get("model"));
    }

    int drawCount() {
        return rows - warmupRows;
    }

    /** Hands over the first draws of a column, once, and frees it. */
    double[] take(int column, int draws) {
        double[] all = columns.set(column, DoubleStream.builder()).build().toArray();
        return draws == all.length ? all : Arrays.copyOfRange(all, warmupRows, warmupRows + draws);
    }

    /** Whether the run had not ended when the file did. Ergodic leaves the number of draws blank until then. */
    boolean isCutOff() {
        return endsMidLine || "".equals(settings.get("num_samples")) || drawCount() < thinned("num_samples");
    }

    /** A setting that is a whole number, or 0. */
    long setting(String name) {
        try {
            return Long.parseLong(settings.getOrDefault(name, "0"));
        } catch (NumberFormatException _) {
            return 0;
        }
    }

    private int thinned(String iterations) {
        return Math.clamp(Math.ceilDiv(setting(iterations), Math.max(1, setting("thin"))), 0, Integer.MAX_VALUE);
    }

    FileFormatException error(String message) {
        return new FileFormatException(file, message);
    }

    /** Tells how the text ended as it was read, since the file may still be growing. */
    private static final class LastCharacter extends FilterReader {
        char last;

        LastCharacter(Reader in) {
            super(in);
        }

        @Override
        public int read(char[] buffer, int offset, int length) throws IOException {
            int count = super.read(buffer, offset, length);
            if (count > 0) {
                last = buffer[offset + count - 1];
            }
            return count;
        }
    }
}
