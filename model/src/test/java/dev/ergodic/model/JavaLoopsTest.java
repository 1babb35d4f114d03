package dev.ergodic.model;

import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.ExpressionChecks.assertAllOrders;
import static dev.ergodic.model.ExpressionChecks.assertSame;

import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class JavaLoopsTest {
    private static Real step(Vec p, Real state, Real y) {
        return state.times(p.get(0)).plus(y.minus(p.get(1)).square()).tanh();
    }

    private static Vec byLoop(Vec p, double[] y) {
        Real[] states = new Real[y.length + 1];
        states[0] = p.norm();
        for (int t = 0; t < y.length; t++) {
            // One step of another form, with the same value, keeps the loop from becoming a scan.
            states[t + 1] = step(p, t == y.length / 2 ? states[t].max(-2) : states[t], Real.of(y[t]));
        }
        return Vec.of(states);
    }

    @Test
    void aHandWrittenRecurrenceMatchesScan() {
        double[] y = DerivativeChecks.point(20_000, 1);
        assertSame(2, p -> byLoop(p, y), p -> Recurrence.scan(p.norm(), Vec.of(y), (s, x) -> step(p, s, x)), 1e-9);
    }

    @Test
    void chainsHaveEveryDerivative() {
        double[] y = DerivativeChecks.point(60, 1);
        assertAllOrders(2, p -> byLoop(byLoop(p, y).slice(7, 9).softmax(), y));
    }

    @Test
    void aBranchThatIsNotTakenDoesNotSpoilAChain() {
        double[] y = DerivativeChecks.point(100, 2);
        ExpressionChecks.assertGradient(1, p -> {
            Vec roots = Vec.of(y).times(p.get(0).exp()).sqrt();
            Real total = p.get(0);
            for (int t = 0; t < y.length; t++) {
                total = total.sin().replaceWhere(p.get(0).exp().times(y[t]).greaterThan(0), total.plus(roots.get(t)));
            }
            return total;
        });
    }

    @Test
    void runningTotalsOfAnyFormKeepTheirValue() {
        double[] y = DerivativeChecks.point(300, 3);
        List<BinaryOperator<Real>> updates = List.of(
                (total, term) -> total.plus(term),
                (total, term) -> term.plus(total),
                (total, term) -> total.minus(term),
                (total, term) -> term.minus(total),
                (total, term) -> total.plus(term).plus(term.exp()),
                (total, term) -> total.plus(total.times(term).sin().div(100)),
                (total, term) -> total.plus(0.5));
        for (BinaryOperator<Real> update : updates) {
            UnaryOperator<Real> loop = p -> {
                Real total = p.exp().plus(1);
                for (double value : y) {
                    total = update.apply(total, p.times(value).cos());
                }
                return total;
            };
            ModelEvaluator density = Model.of(m -> m.factor(loop.apply(m.param("p", Distributions.flat()))))
                    .evaluator();
            double[] x = {0.7};
            DerivativeChecks.assertClose(
                    density.logDensity(x), loop.apply(Real.of(x[0])).node().values()[0], 1e-12);
            DerivativeChecks.assertGradient(density, x);
        }
    }

    @Test
    void aRunningTotalOfManyTermsMatchesTheVectorForm() {
        double[] y = DerivativeChecks.point(10_000, 3);
        Model loop = Model.of(m -> {
            Vec mu = m.params("mu", 3, normal(0, 1));
            Expr total = Real.of(0);
            for (int i = 0; i < y.length; i++) {
                total = total.plus(normal(mu.get(i % 3), 2).logDensity(Real.of(y[i])));
            }
            m.factor(total);
        });
        int[] groups = IntStream.range(0, y.length).map(i -> i % 3).toArray();
        Model vector = Model.of(m ->
                m.observe("y", normal(m.params("mu", 3, normal(0, 1)).at(groups), 2), y));
        double[] x = DerivativeChecks.point(3, 4);
        DerivativeChecks.assertClose(
                loop.evaluator().logDensity(x), vector.evaluator().logDensity(x), 1e-11);
        DerivativeChecks.assertClose(
                DerivativeChecks.gradient(loop.evaluator(), x),
                DerivativeChecks.gradient(vector.evaluator(), x),
                1e-10);
    }
}
