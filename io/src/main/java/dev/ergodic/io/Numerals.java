package dev.ergodic.io;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.core.io.NumberInput;

/** Numbers as people and spreadsheets write them. NaN stands for "not a number of this kind". */
final class Numerals {
    private static final Pattern WITH_POINT = pattern('.', ',');
    private static final Pattern WITH_COMMA = pattern(',', '.');

    private Numerals() {}

    /** Thousands are grouped in exact threes, which is what tells most decimal marks from group marks. */
    private static Pattern pattern(char decimal, char group) {
        String grouped = "[1-9]\\d{0,2}([" + group + " \u00a0\u202f'’])\\d{3}(?:\\1\\d{3}){0,6}";
        String mark = "[" + decimal + "]";
        return Pattern.compile("[-+−]?(?:" + grouped + "(?:" + mark + "\\d*+)?|(?:\\d++(?:" + mark + "\\d*+)?|" + mark
                + "\\d++)(?:[eE][-+]?\\d++)?)");
    }

    /** The value of a text if {@code decimal} is its decimal mark. */
    static double parse(String text, char decimal) {
        String digits = text;
        if (!isPlain(text, decimal)) {
            Matcher matcher = (decimal == '.' ? WITH_POINT : WITH_COMMA).matcher(text);
            if (!matcher.matches()) {
                return infinity(text);
            }
            digits = matcher.group(1) == null ? text : text.replace(matcher.group(1), "");
        }
        double value = NumberInput.parseDouble(digits.replace(decimal, '.').replace('−', '-'), true);
        return Double.isFinite(value) ? value : Double.NaN;
    }

    /** Whether a text is digits with at most a minus sign and a decimal mark. Most are, and the pattern is slow. */
    private static boolean isPlain(String text, char decimal) {
        int mark = text.indexOf(decimal);
        int digits = 0;
        for (int i = text.startsWith("-") ? 1 : 0; i < text.length(); i++) {
            if (text.charAt(i) >= '0' && text.charAt(i) <= '9') {
                digits++;
            } else if (i != mark) {
                return false;
            }
        }
        return digits > 0;
    }

    /** The value of the spellings of infinity that Stan, R and Python use. */
    static double infinity(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            default -> Double.NaN;
        };
    }

    /** The decimal mark with which alone a text is a number, or {@link CsvDialect#DETECT}. */
    static char impliedMark(String text) {
        if (text.indexOf('.') < 0 && text.indexOf(',') < 0) {
            return CsvDialect.DETECT;
        }
        boolean point = WITH_POINT.matcher(text).matches();
        if (point == WITH_COMMA.matcher(text).matches()) {
            return CsvDialect.DETECT;
        }
        return point ? '.' : ',';
    }
}
