package dev.ergodic.core;

import dev.ergodic.core.internal.VariableNames;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A sink that summarises any number of draws in constant memory: about 500 bytes for each variable and chain. With
 * {@link Plan#discardDraws()} it stands in for the draws. Any thread may read it at any time, and each run starts it
 * afresh.
 *
 * <p>Its errors come from the means of 16 to 32 equal batches in each chain, so they hold only once {@link #ess} is
 * several hundred for each chain. What the draws cannot support is NaN.
 */
public final class RunningSummary implements DrawSink, Stateful {
    private static final int BATCHES = 32;

    private volatile Run run = new Run(List.of(), Map.of(), List.of());

    private record Run(List<String> names, Map<String, Integer> indices, List<Batches> chains) {}

    /** Creates a summary of no draws. */
    public RunningSummary() {}

    @Override
    public void open(List<String> names, int chains, long seed) {
        Map<String, Integer> indices = new HashMap<>();
        names.forEach(name -> indices.put(name, indices.size()));
        run = new Run(
                List.copyOf(names),
                indices,
                Stream.generate(() -> new Batches(names.size())).limit(chains).toList());
    }

    @Override
    public void accept(int chain, double[] values, double[] statistics) {
        run.chains().get(chain).add(values);
    }

    /** Returns the names of the variables. */
    public List<String> names() {
        return run.names();
    }

    /** Returns the number of draws in all chains together. */
    public long count() {
        return run.chains().stream().mapToLong(Batches::count).sum();
    }

    /** Returns the mean of a variable. */
    public double mean(String name) {
        Part all = Part.of(parts(name));
        return all.count() == 0 ? Double.NaN : all.mean();
    }

    /** Returns the standard deviation of a variable. */
    public double sd(String name) {
        return Math.sqrt(Part.of(parts(name)).variance());
    }

    /** Returns the Monte Carlo standard error of the mean. Chains that disagree make it larger. */
    public double mcseMean(String name) {
        List<Part> batches = parts(name);
        Part all = Part.of(batches);
        double between = batches.stream()
                .mapToDouble(batch -> batch.count() * Math.pow(batch.mean() - all.mean(), 2))
                .sum();
        return Math.sqrt(between / (batches.size() - 1) / all.count());
    }

    /** Returns the effective sample size for the mean. */
    public double ess(String name) {
        return Math.pow(sd(name) / mcseMean(name), 2);
    }

    /** Returns the split R-hat (Gelman et al. 2013), without the normalisation of ranks, which needs the draws. */
    public double rhat(String name) {
        List<Part> halves = new ArrayList<>();
        for (List<Part> chain : chains(name)) {
            if (!chain.isEmpty()) {
                halves.add(Part.of(chain.subList(0, chain.size() / 2)));
                halves.add(Part.of(chain.subList(chain.size() / 2, chain.size())));
            }
        }
        double within = halves.stream().mapToDouble(Part::variance).average().orElse(Double.NaN);
        double length = halves.stream().mapToLong(Part::count).average().orElse(Double.NaN);
        double between = Part.of(
                        halves.stream().map(half -> new Part(1, half.mean(), 0)).toList())
                .variance();
        return Math.sqrt((length - 1) / length + between / within);
    }

    @Override
    public void persist(Archive archive) {
        run.chains().forEach(chain -> chain.persist(archive));
    }

    private List<Part> parts(String name) {
        return chains(name).stream().flatMap(List::stream).toList();
    }

    private List<List<Part>> chains(String name) {
        Run current = run;
        Integer index = current.indices().get(name);
        if (index == null) {
            throw VariableNames.unknown(name, current.names());
        }
        return current.chains().stream().map(chain -> chain.parts(index)).toList();
    }

    /** The count, mean and sum of squared deviations of some draws. */
    private record Part(long count, double mean, double squares) {
        static Part of(List<Part> parts) {
            return parts.stream().reduce(Part::plus).orElse(new Part(0, 0, 0));
        }

        Part plus(Part other) {
            double weight = (double) other.count / (count + other.count);
            double gap = other.mean - mean;
            return new Part(
                    count + other.count, mean + weight * gap, squares + other.squares + count * weight * gap * gap);
        }

        double variance() {
            return count < 2 ? Double.NaN : squares / (count - 1);
        }
    }

    /** One chain's batches. When all are full, neighbours merge and the size doubles. */
    private static final class Batches implements Stateful {
        private final double[][] means;
        private final double[][] squares;
        private long size = 1;
        private long count;

        Batches(int variables) {
            means = new double[BATCHES][variables];
            squares = new double[BATCHES][variables];
        }

        synchronized long count() {
            return count;
        }

        synchronized void add(double[] values) {
            if (count == BATCHES * size) {
                merge();
            }
            double[] mean = means[(int) (count / size)];
            double[] square = squares[(int) (count / size)];
            double weight = 1.0 / (count % size + 1);
            for (int v = 0; v < mean.length; v++) {
                double deviation = values[v] - mean[v];
                mean[v] += weight * deviation;
                square[v] += (1 - weight) * deviation * deviation;
            }
            count++;
        }

        synchronized List<Part> parts(int variable) {
            List<Part> parts = new ArrayList<>();
            for (int batch = 0; batch * size < count; batch++) {
                parts.add(part(batch, variable));
            }
            return parts;
        }

        @Override
        public synchronized void persist(Archive archive) {
            size = archive.carry(size);
            count = archive.carry(count);
            for (int batch = 0; batch < BATCHES; batch++) {
                archive.carry(means[batch]);
                archive.carry(squares[batch]);
            }
        }

        private Part part(int batch, int variable) {
            return new Part(Math.min(size, count - batch * size), means[batch][variable], squares[batch][variable]);
        }

        private void merge() {
            for (int batch = 0; batch < BATCHES; batch++) {
                for (int v = 0; v < means[batch].length; v++) {
                    Part pair =
                            batch < BATCHES / 2 ? part(2 * batch, v).plus(part(2 * batch + 1, v)) : new Part(0, 0, 0);
                    means[batch][v] = pair.mean();
                    squares[batch][v] = pair.squares();
                }
            }
            size *= 2;
        }
    }
}
