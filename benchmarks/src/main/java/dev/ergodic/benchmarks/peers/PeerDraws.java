package dev.ergodic.benchmarks.peers;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Statistic;
import dev.ergodic.io.StanCsv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Scores the chains that a peer wrote in Stan's CSV format, as {@code chain_1.csv} and so on. */
final class PeerDraws {
    private static final Pattern SECONDS = Pattern.compile("#\\s*(\\S+) seconds \\(Total\\)");
    private static final Pattern WARMUP_GRADIENTS = Pattern.compile("#\\s*(\\d+) gradients \\(Warm-up\\)");

    private PeerDraws() {}

    static List<Path> files(Path folder) {
        return IntStream.rangeClosed(1, Contest.CHAINS)
                .mapToObj(chain -> folder.resolve("chain_" + chain + ".csv"))
                .toList();
    }

    /** The score, with the time that the peer reports. Warm-up's gradients count only if the files state them. */
    static FitScore score(Contest contest, Path folder) throws IOException {
        Chains draws = StanCsv.read(files(folder));
        double steps = Arrays.stream(draws.statistic(Statistic.STEPS).orElseThrow())
                .flatMapToDouble(Arrays::stream)
                .sum();
        long gradients = (long) (steps + stated(WARMUP_GRADIENTS, folder));
        return contest.score(draws::values, stated(SECONDS, folder), gradients, draws.divergences());
    }

    /** The leapfrog steps in a file of warm-up rows, which {@link StanCsv} would leave out. */
    static long warmupSteps(Path file) throws IOException {
        List<List<String>> rows = Files.readAllLines(file).stream()
                .filter(line -> !line.isBlank() && !line.startsWith("#"))
                .map(line -> List.of(line.split(",", -1)))
                .toList();
        int column = rows.getFirst().indexOf("n_leapfrog__");
        return rows.stream()
                .skip(1)
                .mapToLong(row -> Long.parseLong(row.get(column)))
                .sum();
    }

    /** The sum over the chains of a figure in their comments. */
    private static double stated(Pattern figure, Path folder) throws IOException {
        double sum = 0;
        for (Path file : files(folder)) {
            Matcher matcher = figure.matcher(Files.readString(file));
            sum += matcher.find() ? Double.parseDouble(matcher.group(1)) : 0;
        }
        return sum;
    }
}
