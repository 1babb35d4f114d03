package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.diagnostics.WeightedAnalysis;
import dev.ergodic.diagnostics.internal.ColumnWriter;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.apache.commons.numbers.arrays.Selection;
import org.jspecify.annotations.Nullable;

/**
 * What a model simulates at each draw of its parameters: its data, its recorded values and its predictions. An array is
 * asked for by its name, such as {@code y}, and comes flat, row after row; {@code y[3]} is one element.
 *
 * <p>Values are simulated when they are asked for, on the common fork-join pool, and are the same every time. Means,
 * statistics and single draws need no memory beyond their result. Quantiles and single elements keep the draws of their
 * array. It is thread-safe, and arrays are returned as copies.
 */
public final class Predictions {
    /** Work is cut into this many parts whatever the threads, so that sums keep their order. */
    private static final int PARTS = 8;

    private final int drawCount;
    private final Map<String, Simulated> arrays = new LinkedHashMap<>();

    /**
     * One scalar or array that can be simulated.
     *
     * @param elements the name of each element
     * @param observed the real data, if it stands for any
     * @param simulators gives, for one thread at a time, the map from the number of a draw to a new array of its values
     */
    public record Quantity(
            String name,
            List<String> elements,
            double @Nullable [] observed,
            Supplier<IntFunction<double[]>> simulators) {}

    /** Creates the predictions of a model. */
    public Predictions(List<Quantity> quantities, int drawCount) {
        this.drawCount = Require.atLeast("the number of draws", drawCount, 1);
        quantities.forEach(quantity -> arrays.put(quantity.name(), new Simulated(quantity)));
    }

    /** Returns the names of the scalars and arrays. */
    public List<String> names() {
        return List.copyOf(arrays.keySet());
    }

    /** Returns the number of draws. */
    public int drawCount() {
        return drawCount;
    }

    /** Returns this many of the draws, evenly spread, or all if there are no more. */
    public Predictions thinnedTo(int count) {
        int kept = Math.min(Require.atLeast("the number of draws", count, 1), drawCount);
        return new Predictions(
                arrays.values().stream()
                        .map(array -> array.quantity)
                        .map(whole -> new Quantity(whole.name(), whole.elements(), whole.observed(), () -> {
                            IntFunction<double[]> simulator = whole.simulators().get();
                            return draw -> simulator.apply((int) ((long) draw * drawCount / kept));
                        }))
                        .toList(),
                kept);
    }

    /** Returns the real data of this name, if there are any. */
    public Optional<double[]> observed(String name) {
        return Optional.ofNullable(array(name).quantity.observed()).map(double[]::clone);
    }

    /** Returns an array as it is at one draw: for observed data, one replica of them. */
    public double[] draw(String name, int draw) {
        Require.that(draw >= 0 && draw < drawCount, "there is no draw %d among %d", draw, drawCount);
        return array(name).quantity.simulators().get().apply(draw);
    }

    /** Returns the draws of a scalar or of one element, such as {@code y[3]}. */
    public double[] values(String name) {
        Simulated array = array(arrays.containsKey(name) ? name : VariableNames.base(name));
        int element = array.quantity.elements().indexOf(name);
        if (element < 0) {
            throw VariableNames.unknown(name, array.quantity.elements());
        }
        return array.byElement()[element].clone();
    }

    /** Returns the mean, spread and quantiles of a scalar or of one element. */
    public VariableSummary get(String name) {
        double[] values = values(name);
        WeightedAnalysis analysis = WeightedAnalysis.of(new double[drawCount]).load(values);
        DoubleUnaryOperator quantile = probability -> quantileOf(values.clone(), probability);
        return new VariableSummary(
                name,
                VariableSummary.Estimates.of(analysis.mean(), analysis.sd(), quantile),
                VariableSummary.Precision.UNKNOWN,
                () -> quantile);
    }

    /** Returns the mean of each element. */
    public double[] mean(String name) {
        Simulated array = array(name);
        double[][] sums = new double[PARTS][array.size()];
        array.forEachDraw((part, _, values) -> Vectors.addScaled(sums[part], 1, values));
        double[] mean = new double[array.size()];
        Arrays.stream(sums).forEach(sum -> Vectors.addScaled(mean, 1, sum));
        Arrays.setAll(mean, i -> mean[i] / drawCount);
        return mean;
    }

    /** Returns a quantile of each element. */
    public double[] quantile(String name, double probability) {
        return quantiles(name, probability)[0];
    }

    /** Returns several quantiles for the price of one, as {@code [probability][element]}. */
    public double[][] quantiles(String name, double... probabilities) {
        for (double p : probabilities) {
            Require.that(p >= 0 && p <= 1, "a probability must lie between 0 and 1, but is %s", p);
        }
        double[][] draws = array(name).byElement();
        double[][] quantiles = new double[probabilities.length][draws.length];
        IntStream.range(0, draws.length).parallel().forEach(i -> {
            double[] parted = draws[i].clone();
            for (int k = 0; k < probabilities.length; k++) {
                quantiles[k][i] = quantileOf(parted, probabilities[k]);
            }
        });
        return quantiles;
    }

    /** Returns the least value with this share at or below it, so that counts stay whole. It reorders the array. */
    private static double quantileOf(double[] values, double probability) {
        int place = Math.max(0, (int) Math.ceil(probability * values.length) - 1);
        Selection.select(values, place);
        return values[place];
    }

    /** Returns a statistic of an array, such as its largest element, at each draw. The function must be thread-safe. */
    public double[] statistic(String name, ToDoubleFunction<double[]> statistic) {
        double[] results = new double[drawCount];
        array(name).forEachDraw((_, draw, values) -> results[draw] = statistic.applyAsDouble(values));
        return results;
    }

    /**
     * Returns the share of replicas whose statistic exceeds that of the real data, with ties counting half. Near 0 or 1,
     * the model does not reproduce that feature of the data.
     */
    public double pValue(String name, ToDoubleFunction<double[]> statistic) {
        double real = statistic.applyAsDouble(observed(name)
                .orElseThrow(() -> new IllegalArgumentException("\"" + name + "\" has no data to compare with")));
        return Arrays.stream(statistic(name, statistic))
                .map(replica -> replica == real ? 0.5 : (1 + Math.signum(replica - real)) / 2)
                .average()
                .orElseThrow();
    }

    @Override
    public String toString() {
        return "Predictions[" + drawCount + " draws of " + VariableNames.list(names(), 20) + "]";
    }

    private Simulated array(String name) {
        Simulated array = arrays.get(name);
        if (array == null) {
            Require.that(
                    !arrays.containsKey(VariableNames.base(name)),
                    "\"%s\" is one element: use get or values for it, or ask for all of \"%s\"",
                    name,
                    VariableNames.base(name));
            throw VariableNames.unknown(name, names());
        }
        return array;
    }

    private interface Visitor {
        void visit(int part, int draw, double[] values);
    }

    private final class Simulated {
        final Quantity quantity;
        private volatile double @Nullable [][] kept;

        Simulated(Quantity quantity) {
            this.quantity = quantity;
        }

        int size() {
            return quantity.elements().size();
        }

        void forEachDraw(Visitor visitor) {
            IntStream.range(0, PARTS).parallel().forEach(part -> {
                IntFunction<double[]> simulator = quantity.simulators().get();
                int end = (int) ((long) drawCount * (part + 1) / PARTS);
                for (int draw = (int) ((long) drawCount * part / PARTS); draw < end; draw++) {
                    visitor.visit(part, draw, simulator.apply(draw));
                }
            });
        }

        double[][] byElement() {
            double[][] known = kept;
            if (known != null) {
                return known;
            }
            double megabytes = 1e-6 * Double.BYTES * drawCount * size();
            Require.that(
                    megabytes < 0.7e-6 * Runtime.getRuntime().maxMemory(),
                    "%d draws of \"%s\" need %.0f MB, too much for the heap: take fewer with thinnedTo(n), or use mean"
                            + " or statistic, which keep none",
                    drawCount,
                    quantity.name(),
                    megabytes);
            double[][] draws = new double[size()][drawCount];
            ColumnWriter[] writers = new ColumnWriter[PARTS];
            Arrays.setAll(writers, _ -> new ColumnWriter(draws));
            forEachDraw((part, draw, values) -> writers[part].write(draw, values));
            Arrays.stream(writers).forEach(ColumnWriter::flush);
            kept = draws;
            return draws;
        }
    }
}
