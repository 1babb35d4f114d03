package dev.ergodic.diagnostics;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;

/** Synthetic draws, with the values that R's posterior 1.6.1 and loo 2.9.0 give for them. */
final class Fixtures {
    private Fixtures() {}

    private static List<String[]> lines(String file) {
        var stream = Objects.requireNonNull(Fixtures.class.getResourceAsStream("/reference/" + file + ".csv"));
        try (var reader = new BufferedReader(new InputStreamReader(stream, StandardCharsets.UTF_8))) {
            return reader.lines().map(line -> line.split(",")).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static double[][] rows(String file) {
        return lines(file).stream()
                .skip(1)
                .map(line ->
                        Arrays.stream(line).mapToDouble(Double::parseDouble).toArray())
                .toArray(double[][]::new);
    }

    static double[] column(String file, String name) {
        List<String[]> lines = lines(file);
        int index = List.of(lines.getFirst()).indexOf(name);
        return lines.stream()
                .skip(1)
                .mapToDouble(line -> Double.parseDouble(line[index]))
                .toArray();
    }

    static double[][] chains(String name) {
        double[] column = column("chains", name);
        return IntStream.range(0, 4)
                .mapToObj(c -> Arrays.copyOfRange(column, 500 * c, 500 * c + 500))
                .toArray(double[][]::new);
    }

    static List<String> variables(String file) {
        return lines(file + "-expected").stream().skip(1).map(line -> line[0]).toList();
    }

    static double expected(String file, String variable, String statistic) {
        return column(file + "-expected", statistic)[variables(file).indexOf(variable)];
    }

    /** Stationary AR(1) chains with standard normal marginals. */
    static double[][] autoregressive(Random random, int chains, int length, double rho) {
        double[][] draws = new double[chains][length];
        for (double[] chain : draws) {
            for (int i = 0; i < length; i++) {
                double noise = random.nextGaussian();
                chain[i] = i == 0 ? noise : rho * chain[i - 1] + Math.sqrt(1 - rho * rho) * noise;
            }
        }
        return draws;
    }

    static double[][] map(double[][] rows, DoubleUnaryOperator function) {
        return Arrays.stream(rows)
                .map(row -> Arrays.stream(row).map(function).toArray())
                .toArray(double[][]::new);
    }
}
