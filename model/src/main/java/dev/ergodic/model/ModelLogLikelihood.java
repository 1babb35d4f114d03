package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.PointwiseLogLikelihood;
import dev.ergodic.diagnostics.internal.ColumnWriter;
import dev.ergodic.diagnostics.internal.LogLikelihoods;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.Rewriter;
import dev.ergodic.model.internal.rewrite.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;

/** A model's pointwise log likelihood, computed for a block of rows at a time, so that memory does not grow with the data. */
final class ModelLogLikelihood implements PointwiseLogLikelihood {
    private static final int BLOCK_ROWS = 512;
    private static final int PARTS = 4;
    /** A block grows until all blocks together cost at most this many evaluations of the whole term. */
    private static final int MOST_REPEATS = 3;

    private final Likelihood likelihood;
    private final Map<Node, Integer> layout;
    private final FittedPositions fit;
    /** For each term, the place of each of its rows in the order of declaration. */
    private final int[][] places;

    private final int count;

    /** Some rows of one term, and their places. */
    private record Piece(Node node, int[] places) {}

    ModelLogLikelihood(ModelGraph graph, List<Observation> chosen, FittedPositions fit) {
        Require.that(!chosen.isEmpty(), "the model observes nothing, so it has no log likelihood");
        this.fit = fit;
        layout = graph.layout();
        likelihood = chosen.size() == graph.observations.size() ? graph.likelihood : new Likelihood(chosen);
        places = new int[likelihood.terms().size()][];
        IdentityHashMap<Observation, int[]> termAndRow = new IdentityHashMap<>();
        for (int term = 0; term < places.length; term++) {
            places[term] = new int[likelihood.terms().get(term).size()];
            List<Observation> members = likelihood.members(term);
            for (int row = 0; row < members.size(); row++) {
                termAndRow.put(members.get(row), new int[] {term, row});
            }
        }
        int next = 0;
        for (Observation observation : chosen) {
            int[] at = Objects.requireNonNull(termAndRow.get(observation));
            int rows = places[at[0]].length / likelihood.members(at[0]).size();
            for (int row = 0; row < rows; row++) {
                places[at[0]][at[1] + row] = next++;
            }
        }
        count = next;
    }

    @Override
    public int observationCount() {
        return count;
    }

    @Override
    public int drawCount() {
        return fit.positions().length;
    }

    @Override
    public int chainCount() {
        return fit.chains();
    }

    @Override
    public String name(int observation) {
        for (int term = 0; term < places.length; term++) {
            int row = Arrays.binarySearch(places[term], observation);
            if (row >= 0) {
                return likelihood.name(term, row);
            }
        }
        throw new IndexOutOfBoundsException("there is no observation " + observation + " among " + count);
    }

    @Override
    public void forEach(ObjIntConsumer<double[]> action) {
        List<double[]> buffer = new ArrayList<>();
        forEachBlock(block -> {
            int[] observations = block.observations;
            while (buffer.size() < observations.length) {
                buffer.add(new double[drawCount()]);
            }
            double[][] columns = buffer.subList(0, observations.length).toArray(new double[0][]);
            IntStream.range(0, PARTS).parallel().forEach(part -> {
                ColumnWriter writer = new ColumnWriter(columns);
                block.evaluate(part, (row, draw) -> writer.write(draw, row));
                writer.flush();
            });
            IntStream.range(0, observations.length).parallel().forEach(i -> action.accept(columns[i], observations[i]));
        });
    }

    /** The values are computed draw by draw, so the table needs no transposing. */
    @Override
    public double[][] toArray() {
        double[][] table = LogLikelihoods.newTable(drawCount(), count);
        forEachBlock(block -> IntStream.range(0, PARTS)
                .parallel()
                .forEach(part -> block.evaluate(part, (row, draw) -> {
                    for (int i = 0; i < row.length; i++) {
                        table[draw][block.observations[i]] = row[i];
                    }
                })));
        return table;
    }

    private void forEachBlock(Consumer<Block> action) {
        List<Piece> block = new ArrayList<>();
        int filled = 0;
        for (int term = 0; term < places.length; term++) {
            Node whole = Rewriter.simplify(likelihood.terms().get(term))[0];
            int size = places[term].length;
            Rows rows = new Rows(whole);
            int length = blockLength(whole, rows);
            for (int from = 0; from < size; from += length) {
                int to = Math.min(size, from + length);
                Node node = to - from == size
                        ? whole
                        : rows.select(IntStream.range(from, to).toArray());
                block.add(new Piece(node, Arrays.copyOfRange(places[term], from, to)));
                filled += to - from;
                if (filled >= BLOCK_ROWS) {
                    action.accept(new Block(block));
                    block.clear();
                    filled = 0;
                }
            }
        }
        action.accept(new Block(block));
    }

    /** Each block repeats the work that its rows share, such as a recurrence, so where there is much, blocks are long. */
    private int blockLength(Node whole, Rows rows) {
        long affordable = Runtime.getRuntime().maxMemory() / 4 / Double.BYTES / drawCount();
        int length = Math.clamp(affordable, 1, BLOCK_ROWS);
        while (length < whole.size()
                && 2L * length <= affordable
                && work(rows.select(IntStream.range(0, length).toArray())) * whole.size() / length
                        > MOST_REPEATS * work(whole)) {
            length *= 2;
        }
        return length;
    }

    private static long work(Node root) {
        return Graphs.order(root).stream()
                .filter(node -> !node.isConstant())
                .mapToLong(Node::size)
                .sum();
    }

    /** Pieces that are compiled together. */
    private final class Block {
        final int[] observations;
        private final Evaluation evaluation;

        Block(List<Piece> pieces) {
            observations = pieces.stream()
                    .flatMapToInt(piece -> Arrays.stream(piece.places()))
                    .toArray();
            evaluation = new Evaluation(layout, pieces.stream().map(Piece::node).toList());
        }

        /** Hands over the values at each draw of one part of the draws, in an array that is reused. */
        void evaluate(int part, ObjIntConsumer<double[]> action) {
            Evaluation.Bound bound = evaluation.bind();
            double[] row = new double[observations.length];
            int end = (int) ((long) drawCount() * (part + 1) / PARTS);
            for (int draw = (int) ((long) drawCount() * part / PARTS); draw < end; draw++) {
                bound.run(fit.positions()[draw]).store(0, row);
                action.accept(row, draw);
            }
        }
    }
}
