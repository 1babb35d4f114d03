package dev.ergodic.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ergodic.core.Statistic;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import tools.jackson.core.io.NumberInput;

/** How names and numbers are spelled in files of draws. */
final class DrawColumns {
    /** What would end a cell, start a formula, or pass for an index or a sampler's column. */
    private static final Pattern UNSAFE =
            Pattern.compile("^\\P{L}|[^\\p{L}\\p{M}\\p{N}_ ()*/^+-]|(?<=_)_\\z| \\z| (?=[+-])");

    private static final Pattern STAN_INDICES = Pattern.compile("(?:\\.[1-9]\\d{0,8}){1,32}(?=$|[.:])");
    private static final Pattern ESCAPES = Pattern.compile("(?:%\\p{XDigit}{2})++");

    private DrawColumns() {}

    static String name(Statistic statistic) {
        return switch (statistic) {
            case LOG_DENSITY -> "lp__";
            case ACCEPTANCE -> "accept_stat__";
            case STEP_SIZE -> "stepsize__";
            case TREE_DEPTH -> "treedepth__";
            case STEPS -> "n_leapfrog__";
            case DIVERGENT -> "divergent__";
            case ENERGY -> "energy__";
        };
    }

    /** {@code cov[0,1]} as {@code cov[1,2]}. */
    static String forR(ElementName name) {
        return escape(name.base()) + name.indicesFromOne("[", ",", "]");
    }

    /** {@code cov[0,1]} as {@code cov.1.2}. Stan's readers would misread part of an array, so that goes as scalars. */
    static List<String> forStan(List<String> names) {
        List<ElementName> elements = names.stream().map(ElementName::parse).toList();
        String[] columns = new String[names.size()];
        for (List<Integer> array : ElementName.arrays(elements).values()) {
            boolean whole =
                    isWhole(array.stream().map(i -> elements.get(i).indices()).toList());
            for (int i : array) {
                columns[i] = whole
                        ? escape(elements.get(i).base()) + elements.get(i).indicesFromOne(".", ".", "")
                        : escape(names.get(i));
            }
        }
        return List.of(columns);
    }

    /** {@code cov.1.2} as {@code cov[0,1]}. */
    static String fromStan(String column) {
        String indexed = STAN_INDICES
                .matcher(column)
                .replaceAll(match -> Arrays.stream(match.group().substring(1).split("\\."))
                        .map(index -> String.valueOf(Integer.parseInt(index) - 1))
                        .collect(Collectors.joining(",", "[", "]")));
        return unescape(indexed);
    }

    static String unescape(String text) {
        return ESCAPES.matcher(text)
                .replaceAll(match -> Matcher.quoteReplacement(URLDecoder.decode(match.group(), UTF_8)));
    }

    private static boolean isWhole(List<List<Integer>> indices) {
        int rank = indices.getFirst().size();
        return indices.stream().allMatch(each -> each.size() == rank)
                && indices.size()
                        == IntStream.range(0, rank)
                                .mapToDouble(d -> 1.0
                                        + indices.stream()
                                                .mapToInt(each -> each.get(d))
                                                .max()
                                                .orElseThrow())
                                .reduce(1, (a, b) -> a * b);
    }

    /** Percent-encoding, not quotes: Stan's readers know no quotes, and quotes do not stop a spreadsheet's formulas. */
    private static String escape(String name) {
        return escape(name, UNSAFE);
    }

    static String escape(String text, Pattern unsafe) {
        return unsafe.matcher(text)
                .replaceAll(match -> HexFormat.of()
                        .withPrefix("%")
                        .withUpperCase()
                        .formatHex(match.group().getBytes(UTF_8)));
    }

    /** The shortest text that reads back as the same double, here and in Stan, R and NumPy. */
    static String format(double value) {
        if (Double.isInfinite(value)) {
            return value > 0 ? "inf" : "-inf";
        }
        // Double.compare tells -0.0 from 0.
        return Double.compare(value, (int) value) == 0 ? Integer.toString((int) value) : Double.toString(value);
    }

    /** Throws {@link NumberFormatException} for anything but a number. */
    static double parse(String text) {
        char last = text.isEmpty() ? ' ' : text.charAt(text.length() - 1);
        if (last >= '0' && last <= '9') {
            return NumberInput.parseDouble(text, true);
        }
        double infinity = Numerals.infinity(text);
        if (Double.isNaN(infinity) && !text.equalsIgnoreCase("nan") && !text.equalsIgnoreCase("-nan")) {
            throw new NumberFormatException(text);
        }
        return infinity;
    }
}
