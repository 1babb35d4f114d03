package dev.ergodic.benchmarks.features;

import dev.ergodic.benchmarks.jmh.Method;
import dev.ergodic.benchmarks.jmh.Subject;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.io.DataFile;
import dev.ergodic.io.StanCsv;
import dev.ergodic.io.TidyCsv;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Checkpoints, data files and files of draws. They write in one folder. */
record FileFeatures(Path folder) {
    private static final int DRAWS = 1000;
    private static final int VARIABLES = 10;

    List<Feature> all() {
        IntFunction<Plan<?>> longer = n -> DrawFeatures.nuts(VARIABLES).draws(n);
        return List.of(
                new Feature(
                        "checkpoint/model",
                        VARIABLES,
                        "dimensions",
                        d -> saving(Method.NUTS.plan(new Subject(d, true)))),
                new Feature("checkpoint/lambda", VARIABLES, "dimensions", d -> saving(DrawFeatures.nuts(d))),
                new Feature("checkpoint/draws", DRAWS, "draws", n -> saving(longer.apply(n))),
                new Feature(
                        "checkpoint/resume",
                        DRAWS,
                        "draws",
                        n -> longer.apply(n).checkpoint(saved(longer.apply(n)))::run),
                new Feature("checkpoint/read", DRAWS, "draws", n -> {
                    Path file = saved(longer.apply(n));
                    return () -> Chains.fromCheckpoint(file);
                }),
                new Feature(
                        "checkpoint/smc",
                        4000,
                        "draws",
                        n -> saving(Method.SMC.plan(new Subject(2, false)).draws(n))),
                new Feature(
                        "checkpoint/importance",
                        10_000,
                        "draws",
                        n -> saving(
                                Method.IMPORTANCE.plan(new Subject(2, false)).draws(n))),
                new Feature(
                        "checkpoint/zig-zag",
                        DRAWS,
                        "draws",
                        n -> saving(Method.ZIG_ZAG.plan(new Subject(2, false)).draws(n))),
                new Feature("data/csv", 20_000, "rows", rows -> readingCsv(rows, '.', ',')),
                new Feature("data/decimal-commas", 20_000, "rows", rows -> readingCsv(rows, ',', ';')),
                new Feature("data/json", 20_000, "rows", this::readingJson),
                new Feature("data/levels", 2000, "levels", this::readingLevels),
                new Feature("data/wide", 1000, "columns", this::readingWide),
                new Feature("stan-csv/write", DRAWS, "draws", n -> {
                    Chains fit = DrawFeatures.chains(VARIABLES, n);
                    return () -> StanCsv.write(fit, folder.resolve("fit.csv"));
                }),
                new Feature(
                        "stan-csv/stream",
                        DRAWS,
                        "draws",
                        n -> () -> longer.apply(n)
                                .sink(StanCsv.sink(folder.resolve("run.csv")))
                                .run()),
                new Feature("stan-csv/write-wide", 1000, "variables", d -> {
                    Chains fit = DrawFeatures.chains(d, 10);
                    return () -> StanCsv.write(fit, folder.resolve("fit.csv"));
                }),
                new Feature("stan-csv/read", DRAWS, "draws", n -> reading(written(VARIABLES, n))),
                new Feature("stan-csv/read-wide", 1000, "variables", d -> reading(written(d, 10))),
                new Feature("tidy-csv/write", DRAWS, "draws", n -> {
                    Chains fit = DrawFeatures.chains(VARIABLES, n);
                    return () -> {
                        TidyCsv.write(fit, folder.resolve("tidy.csv"));
                        return folder;
                    };
                }),
                new Feature("tidy-csv/write-wide", 1000, "variables", d -> {
                    Chains fit = DrawFeatures.chains(d, 10);
                    return () -> {
                        TidyCsv.write(fit, folder.resolve("tidy.csv"));
                        return folder;
                    };
                }));
    }

    private Feature.Task saving(Plan<?> plan) {
        return () -> saved(plan);
    }

    private Path saved(Plan<?> plan) throws IOException {
        Path file = Files.createTempFile(folder, "run", ".ergodic");
        plan.checkpoint(file).run();
        return file;
    }

    private Feature.Task readingCsv(int rows, char decimalMark, char separator) throws IOException {
        Sales sales = new Sales(rows);
        List<String> lines = new ArrayList<>(List.of("price,amount,count,shop".replace(',', separator)));
        for (int i = 0; i < rows; i++) {
            String line = Math.rint(1e4 * sales.x[i][0]) / 1e4 + "|" + Math.rint(100 * sales.amount[i]) / 100 + "|"
                    + sales.count[i] + "|shop " + sales.group[i];
            lines.add(line.replace('.', decimalMark).replace('|', separator));
        }
        Path file = Files.write(Files.createTempFile(folder, "data", ".csv"), lines);
        return () -> {
            DataFile data = DataFile.csv(file);
            return List.of(data.columns("price", "amount"), data.ints("count"), data.factor("shop"));
        };
    }

    private Feature.Task readingLevels(int levels) throws IOException {
        Stream<String> rows = IntStream.range(0, 2 * levels).mapToObj(i -> "customer " + i % levels + "," + i);
        Path file = Files.write(
                Files.createTempFile(folder, "levels", ".csv"),
                Stream.concat(Stream.of("customer,order"), rows).toList());
        return () -> DataFile.csv(file).factor("customer");
    }

    private Feature.Task readingWide(int columns) throws IOException {
        String[] names = new String[columns];
        Arrays.setAll(names, j -> "gene " + j);
        String text = String.join(",", names) + ("\n" + "1.25,".repeat(columns - 1) + "7").repeat(20);
        Path file = Files.writeString(Files.createTempFile(folder, "wide", ".csv"), text);
        return () -> DataFile.csv(file).columns(names);
    }

    private Feature.Task readingJson(int rows) throws IOException {
        Sales sales = new Sales(rows);
        String json = "{\"x\": " + Arrays.deepToString(sales.x) + ", \"count\": " + Arrays.toString(sales.count) + "}";
        Path file = Files.writeString(Files.createTempFile(folder, "data", ".json"), json);
        return () -> {
            DataFile data = DataFile.json(file);
            return List.of(data.matrix("x"), data.ints("count"));
        };
    }

    List<Path> written(int variables, int draws) throws IOException {
        return StanCsv.write(DrawFeatures.chains(variables, draws), Files.createTempFile(folder, "fit", ".csv"));
    }

    private static Feature.Task reading(List<Path> files) {
        return () -> StanCsv.read(files);
    }
}
