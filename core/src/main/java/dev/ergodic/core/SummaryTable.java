package dev.ergodic.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/** Lays out variables as a table of plain text. */
final class SummaryTable {
    private static final List<String> HEADINGS =
            List.of("", "mean", "sd", "5%", "50%", "95%", "mcse", "ess bulk", "ess tail", "r-hat");

    private SummaryTable() {}

    static String of(List<VariableSummary> variables, boolean withRhat) {
        List<List<String>> rows = new ArrayList<>();
        rows.add(HEADINGS);
        variables.forEach(variable -> rows.add(cells(variable)));
        int[] widths = new int[HEADINGS.size() - (withRhat ? 0 : 1)];
        for (List<String> row : rows) {
            Arrays.setAll(
                    widths, column -> Math.max(widths[column], row.get(column).length()));
        }
        StringJoiner lines = new StringJoiner("\n");
        for (List<String> row : rows) {
            StringBuilder line = new StringBuilder(row.getFirst())
                    .append(" ".repeat(widths[0] - row.getFirst().length()));
            for (int column = 1; column < widths.length; column++) {
                line.append(" ".repeat(2 + widths[column] - row.get(column).length()))
                        .append(row.get(column));
            }
            lines.add(line);
        }
        return lines.toString();
    }

    static List<String> cells(VariableSummary v) {
        // Two or three digits of the spread, however far from zero the variable lies and however heavy its tails are.
        double width = v.q95() - v.q5();
        double spread = width > 0 ? Math.min(v.sd(), width) : v.sd();
        // The factor keeps the common spreads near 1 from straddling a change in the number of decimals.
        double scale = spread > 0 ? 3 * spread : Math.abs(v.mean()) / (Double.isNaN(v.sd()) ? 10 : 1);
        return List.of(
                v.name(),
                number(v.mean(), scale),
                number(v.sd(), scale),
                number(v.q5(), scale),
                number(v.median(), scale),
                number(v.q95(), scale),
                roughly(v.mcseMean()),
                fixed(v.essBulk(), 0),
                fixed(v.essTail(), 0),
                fixed(v.rhat(), 3));
    }

    /** Returns a value with two significant digits, or all those before the point. */
    static String roughly(double value) {
        return number(value, 10 * Math.abs(value));
    }

    /** Returns a value down to the third significant digit of {@code scale}. */
    private static String number(double value, double scale) {
        if (!Double.isFinite(value) || value == 0 || !(scale > 0)) {
            return fixed(value, 0);
        }
        int decimals = 2 - exponent(Math.min(scale, Double.MAX_VALUE));
        if (decimals >= -4 && decimals <= 6 && Math.abs(value) < 1e15) {
            return fixed(value, Math.max(0, decimals));
        }
        int digits = Math.clamp(exponent(value) + decimals, 1, 16);
        return format(value, digits, 'e');
    }

    /** Returns the exponent after rounding to three digits. BigDecimal would cost a cold JVM 20 ms. */
    private static int exponent(double value) {
        return (int) Math.floor(Math.log10(Math.abs(value)) - Math.log10(0.9995));
    }

    static String fixed(double value, int decimals) {
        return Double.isNaN(value) ? "-" : format(value, decimals, 'f');
    }

    /** No locale gives the same text as the root locale, whose data would cost a cold JVM 25 ms to load. */
    private static String format(double value, int decimals, char conversion) {
        return String.format((Locale) null, "%." + decimals + conversion, value);
    }
}
