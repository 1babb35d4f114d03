package dev.ergodic.io;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A variable's name taken apart: {@code cov[0,1]} is the base {@code cov} and two indices, counted from 0. */
record ElementName(String base, List<Integer> indices) {
    private static final Pattern ELEMENT =
            Pattern.compile("(?s)(.+)\\[((?:0|[1-9]\\d{0,8})(?:,(?:0|[1-9]\\d{0,8})){0,31})]");

    static ElementName parse(String name) {
        Matcher matcher = ELEMENT.matcher(name);
        if (!matcher.matches()) {
            return new ElementName(name, List.of());
        }
        return new ElementName(
                matcher.group(1),
                Arrays.stream(matcher.group(2).split(",")).map(Integer::valueOf).toList());
    }

    /** The positions of the names, grouped by base in order of first appearance. */
    static Map<String, List<Integer>> arrays(List<ElementName> names) {
        return IntStream.range(0, names.size())
                .boxed()
                .collect(Collectors.groupingBy(i -> names.get(i).base, LinkedHashMap::new, Collectors.toList()));
    }

    /** The positions of the names, array by array, with the first index running fastest or else the last. */
    static int[] order(List<ElementName> names, boolean columnMajor) {
        int[][] keys = names.stream().map(name -> name.sortKey(columnMajor)).toArray(int[][]::new);
        return arrays(names).values().stream()
                .flatMap(array -> array.stream().sorted((a, b) -> Arrays.compare(keys[a], keys[b])))
                .mapToInt(Integer::intValue)
                .toArray();
    }

    private int[] sortKey(boolean reversed) {
        return IntStream.range(0, indices.size())
                .map(i -> indices.get(reversed ? indices.size() - 1 - i : i))
                .toArray();
    }

    /** The indices counted from 1, or nothing for a scalar. */
    String indicesFromOne(String before, String between, String after) {
        return indices.isEmpty()
                ? ""
                : indices.stream().map(i -> String.valueOf(i + 1)).collect(Collectors.joining(between, before, after));
    }
}
