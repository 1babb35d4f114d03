package dev.ergodic.model.internal.rewrite;

import static dev.ergodic.model.internal.expr.Algebra.*;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.CrossedExponentials;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Reduction;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.expr.Unary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sums over rows whose predictor is a[g] + b[h] + an offset, for two crossed groupings. The sum of the predictor and
 * that of its exponential, which together are a log-linear model, need only the margins and cells of a table.
 */
final class TwoWayTable {
    private static final int DEPTH = 8;
    private static final int MANY_ROWS = 64;
    /** An emptier table would take more memory than the rows are worth. */
    private static final int MOST_CELLS_PER_ROW = 4;

    private final List<Node> gathers = new ArrayList<>();
    private final List<Margin> margins = new ArrayList<>();
    private Node offset = Node.ZERO;
    private Node shared = Node.ZERO;

    private TwoWayTable() {}

    /** Returns the equivalent of a sum or a dot product, or null if it is not of this form. */
    static @Nullable Node reduce(Node reduction) {
        Node terms = reduction.input(0);
        Node weights = Node.ONE;
        if (reduction.operation() == Reduction.DOT) {
            weights = reduction.input(terms.isConstant() ? 0 : 1);
            terms = reduction.input(terms.isConstant() ? 1 : 0);
        }
        boolean exponential = Unary.Kind.EXP.made(terms);
        TwoWayTable table = new TwoWayTable();
        if (!weights.isConstant()
                || terms.size() < MANY_ROWS
                || !table.collect(exponential ? terms.input(0) : terms, Node.ONE, DEPTH)
                || !table.findMargins(terms.size())) {
            return null;
        }
        weights = broadcast(weights, terms.shape());
        return exponential ? table.sumOfExponentials(weights) : table.sumOfPredictor(weights);
    }

    private boolean collect(Node node, Node scale, int depth) {
        Node part = unscaled(node);
        if (node.isConstant() && scale.isConstant()) {
            offset = plus(offset, times(scale, node));
        } else if (node.isScalar()) {
            shared = plus(shared, times(scale, node));
        } else if (part.operation() instanceof Gather) {
            gathers.add(times(scale, node));
        } else {
            Node inner = times(scale, factor(node));
            return depth > 0
                    && isAdditive(part)
                    && collect(part.input(0), inner, depth - 1)
                    && collect(part.input(1), part.operation() == Arithmetic.ADD ? inner : negate(inner), depth - 1);
        }
        return true;
    }

    private boolean findMargins(int rows) {
        // Finer groupings first, so that those in which they are nested can join them.
        while (gathers.size() + margins.size() >= 2 && !gathers.isEmpty()) {
            int finest = 0;
            for (int i = 1; i < gathers.size(); i++) {
                finest = sourceOf(gathers.get(i)).size()
                                > sourceOf(gathers.get(finest)).size()
                        ? i
                        : finest;
            }
            Node gather = gathers.remove(finest);
            if (!joinsMargin(gather)) {
                if (margins.size() == 2) {
                    return false;
                }
                margins.add(new Margin(gather));
            }
        }
        return margins.size() == 2
                && (long) margins.get(0).firstRows.length * margins.get(1).firstRows.length
                        <= Math.min(Integer.MAX_VALUE, (long) MOST_CELLS_PER_ROW * rows);
    }

    private boolean joinsMargin(Node gather) {
        for (Margin margin : margins) {
            if (margin.add(gather)) {
                return true;
            }
        }
        return false;
    }

    private static Node sourceOf(Node gather) {
        return unscaled(gather).input(0);
    }

    private static int[] indicesOf(Node gather) {
        return ((Gather) unscaled(gather).operation()).indices();
    }

    private Node sumOfPredictor(Node weights) {
        Node total = plus(sum(times(weights, offset)), times(sum(weights), shared));
        for (Margin margin : margins) {
            Node sums = Node.of(new Scatter(margin.levelOf, margin.effects.shape()), weights);
            total = plus(total, sum(times(sums, margin.effects)));
        }
        return total;
    }

    private @Nullable Node sumOfExponentials(Node weights) {
        Margin down = margins.get(0);
        Margin across = margins.get(1);
        double[] byRow = times(weights, Unary.Kind.EXP.of(offset)).values();
        double[][] cells = new double[down.firstRows.length][across.firstRows.length];
        for (int row = 0; row < byRow.length; row++) {
            double largest = CrossedExponentials.LARGEST_WEIGHT;
            if (!(byRow[row] >= 1 / largest && byRow[row] <= largest)) {
                return null;
            }
            cells[down.levelOf[row]][across.levelOf[row]] += byRow[row];
        }
        return CrossedExponentials.sum(cells, plus(down.effects, shared), across.effects);
    }

    /** One grouping, with the total effect of each level that occurs. */
    private static final class Margin {
        final int[] levelOf;
        final int[] firstRows;
        Node effects = Node.ZERO;

        Margin(Node gather) {
            int[] indices = indicesOf(gather);
            int[] rowOf = new int[sourceOf(gather).size()];
            Arrays.fill(rowOf, -1);
            for (int row = indices.length - 1; row >= 0; row--) {
                rowOf[indices[row]] = row;
            }
            int[] levels = new int[rowOf.length];
            int count = 0;
            for (int index = 0; index < rowOf.length; index++) {
                if (rowOf[index] >= 0) {
                    levels[index] = count;
                    rowOf[count++] = rowOf[index];
                }
            }
            firstRows = Arrays.copyOf(rowOf, count);
            levelOf = new int[indices.length];
            for (int row = 0; row < indices.length; row++) {
                levelOf[row] = levels[indices[row]];
            }
            add(gather);
        }

        /** Takes in a scaled gather, and returns true, if it is the same in all rows of a level. */
        boolean add(Node gather) {
            int[] indices = indicesOf(gather);
            for (int row = 0; row < indices.length; row++) {
                if (indices[row] != indices[firstRows[levelOf[row]]]) {
                    return false;
                }
            }
            effects = plus(effects, times(factor(gather), new Rows(unscaled(gather)).select(firstRows)));
            return true;
        }
    }
}
