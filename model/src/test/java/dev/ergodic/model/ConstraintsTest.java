package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.model.internal.constraint.Increasing;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every constraint: its values, the round trip, the Jacobian and the elements that it fixes. */
class ConstraintsTest {
    private static final Real INFINITY = Real.of(Double.POSITIVE_INFINITY);

    /** A constraint on a shape, and the flat indices of the elements in which its densities are stated. */
    record Case(Constraint constraint, Shape shape, IntPredicate measured) {
        @Override
        public String toString() {
            return constraint + ": " + shape;
        }
    }

    static List<Case> cases() {
        Shape vector = Shape.vector(4);
        Shape rows = Shape.matrix(3, 4);
        Shape square = Shape.matrix(4, 4);
        List<Case> cases = new ArrayList<>();
        for (Shape shape : List.of(vector, rows)) {
            for (Bounds bounds : List.of(
                    Bounds.REAL,
                    Bounds.POSITIVE,
                    Bounds.NON_NEGATIVE,
                    Bounds.PROBABILITY,
                    Bounds.FRACTION,
                    Bounds.between(Real.of(-2), INFINITY),
                    Bounds.between(INFINITY.negate(), Real.of(3)),
                    Bounds.between(Real.of(-2), Real.of(3)))) {
                cases.add(new Case(bounds, shape, i -> true));
                cases.add(new Case(new Increasing(bounds), shape, i -> true));
            }
            cases.add(new Case(Constraints.SIMPLEX, shape, i -> i % 4 < 3));
            cases.add(new Case(Constraints.SUM_TO_ZERO, shape, i -> true));
        }
        cases.add(new Case(Constraints.ORDERED, Shape.vector(1), i -> true));
        cases.add(new Case(Constraints.POSITIVE_ORDERED, Shape.vector(2), i -> true));
        cases.add(new Case(Constraints.CHOLESKY_CORRELATION, square, i -> i / 4 > i % 4));
        cases.add(new Case(Constraints.CHOLESKY_CORRELATION, Shape.matrix(2, 2), i -> i == 2));
        cases.add(new Case(Constraints.CHOLESKY_COVARIANCE, square, i -> i / 4 >= i % 4));
        cases.add(new Case(Constraints.CHOLESKY_COVARIANCE, Shape.matrix(4, 2), i -> i != 1));
        cases.add(new Case(Constraints.CORRELATION, square, i -> i / 4 > i % 4));
        cases.add(new Case(Constraints.COVARIANCE, square, i -> i / 4 >= i % 4));
        return cases;
    }

    static Expr declare(ModelBuilder m, Shape shape, Distribution prior) {
        return shape.rank() == 2
                ? m.params("x", shape.rows(), shape.columns(), prior)
                : m.params("x", shape.rows(), prior);
    }

    private static Model model(Case c) {
        return Model.of(m -> declare(m, c.shape(), flat().restrictedTo(c.constraint())));
    }

    static double[] values(Model model, double[] position) {
        double[] values = new double[model.names().size()];
        model.reporter().report(position, values);
        return values;
    }

    @ParameterizedTest
    @MethodSource("cases")
    void valuesLieInTheSetAndMapBack(Case c) {
        Model model = model(c);
        for (int seed = 0; seed < 20; seed++) {
            double[] position = Arrays.stream(point(model.dimension(), seed))
                    .map(x -> 2 * x)
                    .toArray();
            double[] values = values(model, position);
            Expr inside = c.constraint().contains(Expr.of(Node.constant(c.shape(), values)));
            assertThat(inside.node().values()).containsOnly(1);
            assertClose(model.positionOf(values), position, 1e-8);
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void valuesOutsideAreRefusedByName(Case c) {
        if (c.constraint() == Bounds.REAL || c.shape().size() == 1) {
            return;
        }
        double[] outside = IntStream.range(0, c.shape().size())
                .mapToDouble(i -> 10 - 13.0 * i)
                .toArray();
        assertThat(c.constraint()
                        .contains(Expr.of(Node.constant(c.shape(), outside)))
                        .node()
                        .values())
                .contains(0);
        assertThatThrownBy(() -> model(c).positionOf(outside))
                .hasMessageStartingWith("x")
                .hasMessageContaining("cannot start");
    }

    /** Under a flat prior the log density is the log Jacobian: half the log determinant of JᵀJ. */
    @ParameterizedTest
    @MethodSource("cases")
    void theJacobianMatchesDifferences(Case c) {
        Model model = model(c);
        double[] x = point(model.dimension(), 3);
        assertJacobian(
                model,
                x,
                IntStream.range(0, c.shape().size()).filter(c.measured()).toArray());
        assertAllOrders(
                Model.of(m -> declare(m, c.shape(), normal(0.3, 2).restrictedTo(c.constraint())))
                        .evaluator(),
                x);
    }

    @Test
    void boundsMayDependOnEarlierParameters() {
        Model model = Model.of(m -> {
            Real a = m.param("a", flat().truncated(0, 1));
            Real b = m.param("b", flat().truncated(0, a.negate().plus(1)));
            Vec c = m.params("c", 2, flat().truncated(Vec.concat(a, b), INFINITY));
            m.params("d", 2, flat().truncated(b, c.get(1)).ordered());
        });
        double[] x = point(6, 1);
        double[] v = values(model, x);
        assertThat(new double[] {0, v[1], 1 - v[0]}).isSorted();
        assertThat(new double[] {v[1], v[4], v[5], v[3]}).isSorted();
        assertThat(v[2]).isGreaterThan(v[0]);
        assertClose(model.positionOf(v), x, 1e-10);
        assertJacobian(model, x, IntStream.range(0, 6).toArray());
        assertAllOrders(model.evaluator(), x);
    }

    private static void assertJacobian(Model model, double[] x, int[] measured) {
        DMatrixRMaj jacobian = new DMatrixRMaj(measured.length, x.length);
        for (int j = 0; j < x.length; j++) {
            double[] moved = x.clone();
            moved[j] = x[j] + 1e-5;
            double[] above = values(model, moved);
            moved[j] = x[j] - 1e-5;
            double[] below = values(model, moved);
            for (int i = 0; i < measured.length; i++) {
                jacobian.set(i, j, (above[measured[i]] - below[measured[i]]) / 2e-5);
            }
        }
        assertClose(
                model.evaluator().logDensity(x),
                Math.log(CommonOps_DDRM.det(CommonOps_DDRM.multTransA(jacobian, jacobian, null))) / 2,
                1e-7);
    }

    private static void assertConstantsAreThoseThatDoNotMove(Model model) {
        double[] first = values(model, point(model.dimension(), 1));
        double[] second = values(model, point(model.dimension(), 2));
        for (int i = 0; i < first.length; i++) {
            assertThat(model.isConstant(i)).as(model.names().get(i)).isEqualTo(Math.abs(first[i] - second[i]) < 1e-14);
        }
    }

    @ParameterizedTest
    @MethodSource("cases")
    void fixedElementsAreKnown(Case c) {
        assertConstantsAreThoseThatDoNotMove(model(c));
    }

    @Test
    void fixedElementsOfRecordedValuesAreKnown() {
        assertConstantsAreThoseThatDoNotMove(Model.of(m -> {
            Mat factor = m.params("L", 3, 3, lkjCholesky(2));
            Vec scales = m.params("tau", 3, halfNormal(1));
            m.record("correlation", factor.timesOwnTranspose());
            m.record("again", factor.matmul(factor.transpose()));
            m.record("squared", factor.transpose().matmul(factor));
            m.record("scaled", factor.scaleRows(scales));
            m.record("product", Mat.ofDiagonal(scales).matmul(factor));
            m.record("covariance", factor.scaleRows(scales).timesOwnTranspose());
            m.record("pinned", Vec.concat(Real.of(0), scales).exp());
            m.params("single", 1, dirichlet(2));
            m.params("alone", 1, normal(0, 1).sumToZero());
            m.params("one", 1, 1, lkjCholesky(2));
        }));
    }
}
