package dev.ergodic.io;

import dev.ergodic.core.internal.Require;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;

/** What to tell {@link DataFile#csv(Path, CsvDialect)} about a file that does not speak for itself. Immutable. */
public final class CsvDialect {
    static final char DETECT = 0;

    final char separator;
    final char decimalMark;
    final int headerLine;
    final Charset charset;

    private CsvDialect(char separator, char decimalMark, int headerLine, Charset charset) {
        this.separator = separator;
        this.decimalMark = decimalMark;
        this.headerLine = headerLine;
        this.charset = charset;
    }

    /** UTF-8, with the separator, the decimal mark and the header found from the file. */
    public static CsvDialect defaults() {
        return new CsvDialect(DETECT, DETECT, 0, StandardCharsets.UTF_8);
    }

    /** States the character between cells. */
    public CsvDialect separator(char character) {
        return new CsvDialect(character, decimalMark, headerLine, charset);
    }

    /** States the decimal mark, {@code '.'} or {@code ','}. The other one may then group thousands. */
    public CsvDialect decimalMark(char mark) {
        Require.that(mark == '.' || mark == ',', "The decimal mark must be '.' or ',', but is '%s'", mark);
        return new CsvDialect(separator, mark, headerLine, charset);
    }

    /** States the line of the column names, counted from 1. Lines above it are skipped. */
    public CsvDialect headerLine(int line) {
        return new CsvDialect(separator, decimalMark, Require.atLeast("headerLine", line, 1), charset);
    }

    /** States the encoding of a file that has no byte order mark. */
    public CsvDialect charset(Charset encoding) {
        return new CsvDialect(separator, decimalMark, headerLine, encoding);
    }
}
