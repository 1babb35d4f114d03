package dev.ergodic.model.internal.rewrite;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Sums;
import dev.ergodic.model.internal.expr.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Replaces the sum of squares of A·θ + c, for constant A and c, by that of a triangular factor of [A c], whose cost does
 * not depend on the number of rows. Coefficients that are gathered by group go to {@link GroupFactors}.
 *
 * <p>The factor takes in one block of rows at a time by Householder reflections, which are backward stable and centre
 * the columns as they go. Raw sums of squares would lose all accuracy on data far from zero.
 */
final class LeastSquares {
    private static final int MAX_COLUMNS = 500;
    private static final int MAX_VARYING = 8;
    private static final int MAX_VISITS = 2000;

    /** Smaller sums of squares are what rounding has left of a dependent column, and would underflow. */
    static final double NEGLIGIBLE = 1e-280;

    private final int rows;
    private final List<Node> coefficients = new ArrayList<>();
    private final List<Column> columns = new ArrayList<>();
    private final List<Node> gathers = new ArrayList<>();
    /** The coefficients that differ by group, for each row. Theirs are the first columns. */
    private final List<Node> varying = new ArrayList<>();

    private Node offset = Node.ZERO;
    private int visits;

    private LeastSquares(int rows) {
        this.rows = rows;
    }

    /** Returns the sum of squares of {@code residuals}, or null if they are not linear in few unknowns. */
    static @Nullable Node reduce(Node residuals) {
        LeastSquares linear = new LeastSquares(residuals.size());
        return linear.collect(residuals, Node.ONE, Node.ONE, 0) ? linear.factorise() : null;
    }

    /** Adds scalar·weights·node, for constant weights, and returns whether it is linear. */
    private boolean collect(Node node, Node scalar, Node weights, int depth) {
        if (depth > 200 || ++visits > MAX_VISITS) {
            return false;
        }
        if (node.isConstant() && scalar.isConstant()) {
            offset = Algebra.plus(offset, Algebra.times(Algebra.times(scalar, weights), node));
            return true;
        }
        if (node.isConstant() || node.isScalar()) {
            coefficients.add(node.isConstant() ? scalar : Algebra.times(scalar, node));
            return addColumn(new Column(node.isConstant() ? Algebra.times(weights, node) : weights, null, 0));
        }
        if (Algebra.isAdditive(node)) {
            Node signed = node.operation() == Arithmetic.ADD ? weights : Algebra.negate(weights);
            return collect(node.input(0), scalar, weights, depth + 1)
                    && collect(node.input(1), scalar, signed, depth + 1);
        }
        for (int side = 0; side < 2 && node.operation() == Arithmetic.MULTIPLY; side++) {
            Node factor = node.input(side);
            if (factor.isConstant()) {
                return collect(node.input(1 - side), scalar, Algebra.times(weights, factor), depth + 1);
            }
            if (factor.isScalar()) {
                return collect(node.input(1 - side), Algebra.times(scalar, factor), weights, depth + 1);
            }
        }
        if (node.operation() instanceof Gather) {
            gathers.add(node);
            return weights.isScalar()
                    ? addVarying(Algebra.times(Algebra.times(scalar, weights), node), Node.ONE)
                    : addVarying(Algebra.times(scalar, node), weights);
        }
        if (!DataProduct.isByRow(node)) {
            return false;
        }
        coefficients.add(Algebra.times(scalar, node.input(0)));
        Table table = ((DataProduct) node.operation()).table();
        for (int j = 0; j < table.width(); j++) {
            if (!addColumn(new Column(weights, table, j))) {
                return false;
            }
        }
        return true;
    }

    /** Coefficients of one column, such as the intercepts of several groupings, are added to each other. */
    private boolean addVarying(Node coefficient, Node weights) {
        for (int k = 0; k < varying.size(); k++) {
            if (Arrays.equals(columns.get(k).weights.values(), weights.values())) {
                varying.set(k, Algebra.plus(varying.get(k), coefficient));
                return true;
            }
        }
        columns.add(varying.size(), new Column(weights, null, 0));
        varying.add(coefficient);
        return varying.size() <= MAX_VARYING;
    }

    private boolean addColumn(Column column) {
        columns.add(column);
        return columns.size() <= mostColumns(rows);
    }

    private @Nullable Node factorise() {
        columns.add(new Column(offset, null, 0));
        GroupFactors byGroup = null;
        if (!varying.isEmpty()) {
            RowGroups groups = RowGroups.of(gathers, rows);
            if (groups == null || 2L * groups.count() * varying.size() > rows) {
                return null;
            }
            groups.sortBy(((Gather) gathers.getFirst().operation()).indices());
            byGroup = new GroupFactors(groups, varying, columns.size());
        }
        double[][] factor = triangularise(byGroup);
        Node theta = coefficients.isEmpty() ? null : Concat.vector(coefficients.toArray(new Node[0]));
        Node ofGroups = byGroup == null ? Node.ZERO : byGroup.squares(theta);
        for (double[] row : factor) {
            if (Vectors.firstNonFinite(row) >= 0) {
                return null;
            }
        }
        return ofGroups == null ? null : Algebra.plus(ofGroups, squares(factor, theta));
    }

    /** Returns the factor of the columns that all rows share, and of the offset. */
    private double[][] triangularise(@Nullable GroupFactors byGroup) {
        double[][] part = new double[columns.size()][];
        for (int j = 0; j < varying.size(); j++) {
            part[j] = new double[Math.min(rows, Table.BLOCK)];
        }
        return triangularFactor(rows, part.length - varying.size(), (first, length, shared) -> {
            System.arraycopy(shared, 0, part, varying.size(), shared.length);
            for (int j = 0; j < part.length; j++) {
                columns.get(j).read(first / Table.BLOCK, length, part[j]);
            }
            if (byGroup != null) {
                byGroup.absorb(first, length, part);
            }
        });
    }

    /** A matrix that is read a block of rows at a time. */
    interface Blocks {
        /** Writes {@code length} rows from {@code first} on, and zeros after them, into an array for each column. */
        void read(int first, int length, double[][] block);
    }

    /** Returns the upper triangular R with RᵀR = AᵀA, row by row. */
    static double[][] triangularFactor(int rows, int width, Blocks matrix) {
        double[][] block = new double[width][Math.min(rows, Table.BLOCK)];
        double[][] factor = new double[width][width];
        Sums sums = new Sums();
        for (int first = 0; first < rows; first += Table.BLOCK) {
            matrix.read(first, Math.min(Table.BLOCK, rows - first), block);
            for (int k = 0; k < width; k++) {
                reflect(k, factor[k], block, sums);
            }
        }
        return factor;
    }

    /** Returns the most columns for which a factor pays. */
    static int mostColumns(int rows) {
        return Math.min(MAX_COLUMNS, rows / 3);
    }

    private static Node squares(double[][] factor, @Nullable Node theta) {
        int count = factor.length - 1;
        Node unexplained = Node.constant(factor[count][count] * factor[count][count]);
        if (theta == null) {
            return unexplained;
        }
        double[] constants = new double[count];
        for (int k = 0; k < count; k++) {
            constants[k] = factor[k][count];
        }
        Node product = DataProduct.of(Table.ofRows(Arrays.copyOf(factor, count), count), theta);
        return Algebra.plus(Algebra.sum(Algebra.square(Algebra.plus(product, Node.constant(constants)))), unexplained);
    }

    /** Moves column k of a block into row k of the factor. */
    private static void reflect(int k, double[] row, double[][] part, Sums sums) {
        double squares = sums.dot(part[k], part[k]);
        if (squares < NEGLIGIBLE) {
            return;
        }
        double diagonal = -Math.copySign(Math.sqrt(row[k] * row[k] + squares), row[k]);
        double head = row[k] - diagonal;
        for (int j = k + 1; j < part.length; j++) {
            double multiple = (head * row[j] + sums.dot(part[k], part[j])) / (diagonal * head);
            row[j] += multiple * head;
            Vectors.addScaled(part[j], multiple, part[k]);
        }
        row[k] = diagonal;
    }

    /** Constant weights, times one column of a table if there is one. */
    private record Column(Node weights, @Nullable Table table, int index) {
        /** Writes the rows of one block, and zeros after them. */
        void read(int block, int length, double[] out) {
            if (weights.isScalar()) {
                Arrays.fill(out, weights.values()[0]);
            } else {
                System.arraycopy(weights.values(), block * Table.BLOCK, out, 0, length);
            }
            Arrays.fill(out, length, out.length, 0);
            if (table != null) {
                double[] values = table.block(block)[index];
                for (int i = 0; i < length; i++) {
                    out[i] *= values[i];
                }
            }
        }
    }
}
