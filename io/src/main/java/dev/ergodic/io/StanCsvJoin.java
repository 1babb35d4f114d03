package dev.ergodic.io;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.StopReason;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Joins the chains of several Stan CSV files into one result. */
final class StanCsvJoin {
    private StanCsvJoin() {}

    static Chains of(List<StanCsvChain> chains) {
        StanCsvChain first = chains.getFirst();
        List<String> header = first.header();
        for (StanCsvChain chain : chains) {
            if (!chain.header().equals(header)) {
                throw chain.error(
                        "its columns differ from those of " + first.file + ", so they are not chains of one model");
            }
        }
        int draws = chains.stream().mapToInt(StanCsvChain::drawCount).min().orElseThrow();
        IntFunction<double[][]> column =
                c -> chains.stream().map(chain -> chain.take(c, draws)).toArray(double[][]::new);

        int[] variables = IntStream.range(0, header.size())
                .filter(c -> !header.get(c).endsWith("__"))
                .toArray();
        if (variables.length == 0) {
            throw first.error("there are no variables, only the sampler's columns");
        }
        List<String> names = Arrays.stream(variables)
                .mapToObj(c -> DrawColumns.fromStan(header.get(c)))
                .toList();
        int[] order = ElementName.order(names.stream().map(ElementName::parse).toList(), false);
        double[][][] values =
                Arrays.stream(order).mapToObj(i -> column.apply(variables[i])).toArray(double[][][]::new);

        List<String> columns =
                Arrays.stream(order).mapToObj(i -> header.get(variables[i])).toList();
        BitSet constant = constants(chains, columns, values);
        return new Chains(new Chains.Parts(
                Arrays.stream(order).mapToObj(names::get).toList(),
                values,
                statistics(header, column),
                constant::get,
                problems(chains, draws),
                (int) first.setting("num_warmup"),
                new RunRecord(first.setting("seed"), StopReason.COMPLETED, 0, 0, Duration.ZERO)));
    }

    private static BitSet constants(List<StanCsvChain> chains, List<String> columns, double[][][] values) {
        List<StanCsvChain> ours =
                chains.stream().filter(StanCsvChain::declaresConstants).toList();
        BitSet constant = new BitSet();
        if (!ours.isEmpty()) {
            IntStream.range(0, values.length)
                    .filter(v -> ours.stream().allMatch(chain -> chain.constants.contains(columns.get(v))))
                    .forEach(constant::set);
            return constant;
        }
        // CmdStan does not say what is constant by construction, like the corner of a Cholesky factor. One value in
        // every draw of every chain is taken for that, unless nothing moves at all.
        IntStream.range(0, values.length)
                .filter(v -> all(values[v], values[v][0][0]))
                .forEach(constant::set);
        return constant.cardinality() == values.length ? new BitSet() : constant;
    }

    /** The sampler's columns, without those that only hold a place. */
    private static Map<Statistic, double[][]> statistics(List<String> header, IntFunction<double[][]> column) {
        Map<Statistic, double[][]> statistics = new EnumMap<>(Statistic.class);
        for (Statistic statistic : Statistic.values()) {
            int index = header.indexOf(DrawColumns.name(statistic));
            if (index >= 0) {
                double[][] series = column.apply(index);
                boolean unused = switch (statistic) {
                    case TREE_DEPTH, STEPS -> all(series, 0);
                    case DIVERGENT -> all(series, 0) && !statistics.containsKey(Statistic.STEPS);
                    default -> all(series, Double.NaN);
                };
                if (!unused) {
                    statistics.put(statistic, series);
                }
            }
        }
        return statistics;
    }

    private static List<Problem> problems(List<StanCsvChain> chains, int draws) {
        List<Problem> problems = new ArrayList<>(chains.stream()
                .flatMap(chain -> chain.caveats.stream())
                .distinct()
                .toList());
        chains.stream()
                .filter(StanCsvChain::isCutOff)
                .forEach(chain -> problems.add(Problem.warning(
                        chain.file.getFileName() + " is cut off after " + chain.drawCount() + " draws.",
                        "Its run is still going or ended early, or the copy is incomplete.")));
        if (chains.stream().anyMatch(chain -> chain.drawCount() > draws)) {
            problems.add(Problem.warning(
                    "The chains differ in length, so only the first " + draws + " draws of each are used.",
                    "Leave out the shortest file to use more."));
        }
        return problems;
    }

    private static boolean all(double[][] series, double value) {
        return Arrays.stream(series)
                .allMatch(chain -> Arrays.stream(chain).allMatch(each -> Double.compare(each, value) == 0));
    }
}
