package dev.ergodic.benchmarks.peers;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The chains that a peer wrote in Stan's CSV format, as {@code chain_1.csv} and so on. */
final class PeerDraws {
    private static final Pattern SECONDS = Pattern.compile("#\\s*(\\S+) seconds \\(Total\\)");
    private static final Pattern WARMUP_GRADIENTS = Pattern.compile("#\\s*(\\d+) gradients \\(Warm-up\\)");
    private static final Pattern ELEMENT = Pattern.compile("\\.(\\d+)$");

    private final Map<String, double[][]> columns = new HashMap<>();
    private double seconds;
    private long warmupGradients;

    PeerDraws(Path folder) throws IOException {
        for (int chain = 0; chain < Contest.CHAINS; chain++) {
            read(Files.readAllLines(folder.resolve(fileName(chain + 1))), chain);
        }
    }

    static String fileName(int chainFromOne) {
        return "chain_" + chainFromOne + ".csv";
    }

    /** The score, with the time that the peer reports for itself. */
    FitScore score(Contest contest) {
        return contest.score(this::values, seconds, gradients(), total("divergent__"));
    }

    /** The leapfrog steps of the rows, and those of warm-up if the files state them. */
    long gradients() {
        return warmupGradients + total("n_leapfrog__");
    }

    double[][] values(String name) {
        return Objects.requireNonNull(columns.get(name), () -> "the peer's draws have no " + name);
    }

    private long total(String name) {
        return (long)
                Arrays.stream(values(name)).flatMapToDouble(Arrays::stream).sum();
    }

    private void read(List<String> lines, int chain) {
        List<String[]> rows = new ArrayList<>();
        for (String line : lines) {
            if (line.startsWith("#")) {
                seconds += stated(SECONDS, line);
                warmupGradients += (long) stated(WARMUP_GRADIENTS, line);
            } else if (!line.isBlank()) {
                rows.add(line.split(",", -1));
            }
        }
        String[] header = rows.remove(0);
        for (int k = 0; k < header.length; k++) {
            int column = k;
            String name =
                    ELEMENT.matcher(header[k]).replaceAll(index -> "[" + (Integer.parseInt(index.group(1)) - 1) + "]");
            columns.computeIfAbsent(name, key -> new double[Contest.CHAINS][])[chain] =
                    rows.stream().mapToDouble(row -> number(row[column])).toArray();
        }
    }

    /** Early warm-up can overflow, which Stan spells in a way that Java does not read. */
    private static double number(String cell) {
        return cell.endsWith("inf") || cell.endsWith("nan") ? Double.NaN : Double.parseDouble(cell);
    }

    private static double stated(Pattern figure, String comment) {
        Matcher matcher = figure.matcher(comment);
        return matcher.lookingAt() ? Double.parseDouble(matcher.group(1)) : 0;
    }
}
