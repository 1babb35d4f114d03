package dev.ergodic.model.internal.rewrite;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Matrices;
import dev.ergodic.model.internal.expr.MatrixProduct;
import dev.ergodic.model.internal.expr.Node;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * {@link LeastSquares} for several responses. A tall matrix E = D·Θ, with constant D, has the same EᵀE as R·Θ, where R is
 * the triangular factor of D.
 */
public final class FewerRows {
    private static final int DEPTH = 6;

    /** Consecutive columns of D, with their rows of Θ, which are the identity if null, and a sign. */
    private record Part(int first, int count, @Nullable Node coefficients, Node sign) {}

    private final int rows;
    private final int width;
    private final List<IntToDoubleFunction> columns = new ArrayList<>();
    private final List<Part> parts = new ArrayList<>();

    private FewerRows(Shape shape) {
        rows = shape.rows();
        width = shape.columns();
    }

    /** Returns a short matrix whose columns have the same inner products, or null if there is none to be seen. */
    public static @Nullable Node of(Node matrix) {
        FewerRows linear = new FewerRows(matrix.shape());
        return matrix.size() > 0 && linear.collect(matrix, Node.ONE, DEPTH) ? linear.factorise() : null;
    }

    private boolean collect(Node node, Node sign, int depth) {
        if (node.isScalar()) {
            columns.add(_ -> 1);
            return addPart(1, Algebra.broadcast(node, Shape.matrix(1, width)), sign);
        }
        if (node.isConstant()) {
            return addData(node, null, sign);
        }
        if (depth > 0 && Algebra.isAdditive(node)) {
            Node signed = node.operation() == Arithmetic.ADD ? sign : Algebra.negate(sign);
            return collect(node.input(0), sign, depth - 1) && collect(node.input(1), signed, depth - 1);
        }
        if (node.operation() instanceof MatrixProduct product) {
            return product.isPlain() && node.input(0).isConstant() && addData(node.input(0), node.input(1), sign);
        }
        return node.operation() instanceof Gather gather && addGroups(node.input(0), gather.indices(), sign);
    }

    private boolean addData(Node data, @Nullable Node coefficients, Node sign) {
        double[] values = data.values();
        int count = data.shape().columns();
        for (int j = 0; j < count; j++) {
            int column = j;
            columns.add(row -> values[row * count + column]);
        }
        return addPart(count, coefficients, sign);
    }

    /** Each distinct row of a gather, such as one mean or the mean of a group, gets a column that marks its rows. */
    private boolean addGroups(Node source, int[] indices, Node sign) {
        Map<IntBuffer, Integer> groups = new HashMap<>();
        int[] groupOf = new int[rows];
        for (int row = 0; row < rows; row++) {
            groupOf[row] = groups.computeIfAbsent(IntBuffer.wrap(indices, row * width, width), _ -> groups.size());
            // The factor is dense, so each evaluation costs the square of the number of groups.
            if (groups.size() * groups.size() > rows) {
                return false;
            }
        }
        int[] distinct = new int[groups.size() * width];
        groups.forEach((key, group) -> key.get(key.position(), distinct, group * width, width));
        for (int k = 0; k < groups.size(); k++) {
            int group = k;
            columns.add(row -> groupOf[row] == group ? 1 : 0);
        }
        return addPart(groups.size(), Gather.of(source, distinct, Shape.matrix(groups.size(), width)), sign);
    }

    private boolean addPart(int count, @Nullable Node coefficients, Node sign) {
        parts.add(new Part(columns.size() - count, count, coefficients, sign));
        return columns.size() <= LeastSquares.mostColumns(rows);
    }

    private @Nullable Node factorise() {
        double[][] factor = LeastSquares.triangularFactor(rows, columns.size(), (first, length, block) -> {
            for (int j = 0; j < block.length; j++) {
                IntToDoubleFunction column = columns.get(j);
                Arrays.setAll(block[j], i -> i < length ? column.applyAsDouble(first + i) : 0);
            }
        });
        int order = factor.length;
        double[] flat = Arrays.stream(factor).flatMapToDouble(Arrays::stream).toArray();
        if (Vectors.firstNonFinite(flat) >= 0) {
            return null;
        }
        Node sum = Node.ZERO;
        for (Part part : parts) {
            int[] indices = Matrices.grid(part.first, order, order, part.count, 1);
            Node data = Gather.of(Node.constant(flat), indices, Shape.matrix(order, part.count));
            Node term = part.coefficients == null ? data : MatrixProduct.of(data, part.coefficients);
            sum = Algebra.plus(sum, Algebra.times(part.sign, term));
        }
        return sum;
    }
}
