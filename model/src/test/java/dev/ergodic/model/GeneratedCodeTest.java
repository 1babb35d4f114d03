package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.gradient;
import static dev.ergodic.model.DerivativeChecks.point;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A tape that has been busy becomes bytecode, which must give the bits that the tape gave. */
class GeneratedCodeTest {
    private static void assertSameBits(int evaluations, Function<Vec, Expr> expression) {
        ModelEvaluator busy = ExpressionChecks.density(3, expression);
        ModelEvaluator fresh = ExpressionChecks.density(3, expression);
        double[] scratch = new double[3];
        double[] start = point(3, 0);
        for (int i = 0; i < evaluations; i++) {
            busy.logDensityAndGradient(start, scratch);
        }
        for (int seed = 1; seed < 10; seed++) {
            double[] x = point(3, seed);
            assertThat(busy.logDensityAndGradient(x, scratch)).isEqualTo(fresh.logDensityAndGradient(x, new double[3]));
            assertThat(scratch).containsExactly(gradient(fresh, x));
        }
    }

    @Test
    void scalarStepsOfSeveralMethodsOnBothSidesOfArrayWork() {
        // Each of the two long tapes has over 200 steps, and so is busy after 100,000 evaluations.
        assertSameBits(110_000, p -> {
            Real state = p.get(0).exp();
            for (int i = 0; i < 60; i++) {
                state = state.times(p.get(1)).minus(i).div(state.square().plus(2));
            }
            return Vec.of(point(8, 5)).times(state).plus(p.get(2)).norm();
        });
    }

    @Test
    void theLoopOfAScan() {
        Vec inputs = Vec.of(point(1000, 1));
        assertSameBits(
                450,
                p -> Recurrence.scan(
                        p.get(0),
                        inputs,
                        (state, y) -> state.times(p.get(1))
                                .plus(y)
                                .div(state.abs().plus(p.get(2).exp()))));
    }
}
