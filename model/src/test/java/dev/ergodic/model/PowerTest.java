package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.assertClose;
import static dev.ergodic.model.DerivativeChecks.point;
import static dev.ergodic.model.Distributions.flat;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A power is computed in several ways, by the length of the array and what is known of its base. */
class PowerTest {
    private static double[] compiled(double[] x, Function<Vec, Vec> expression) {
        Model model = Model.of(m -> m.record("y", expression.apply(m.params("x", x.length, flat()))));
        double[] values = new double[model.names().size()];
        model.reporter().report(x, values);
        return Arrays.copyOfRange(values, x.length, values.length);
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 40})
    void everyFormMatchesTheJdkAndHasItsDerivatives(int n) {
        Vec signed = Vec.of(point(n, 1));
        Vec dose = signed.exp();
        Vec withControls = dose.times(signed.greaterThan(0));
        int[] group = IntStream.range(0, n).map(i -> i % 3).toArray();
        List<Function<Vec, Vec>> powers = List.of(
                x -> x.exp().at(group).div(dose).pow(x.at(group)),
                x -> dose.pow(x.get(0)),
                x -> x.get(0).exp().pow(signed),
                x -> x.get(0).plus(2).pow(signed.times(x.get(1))),
                x -> dose.plus(x.at(group).square()).pow(x.get(1)),
                x -> dose.plus(x.get(0).square()).pow(0.75),
                x -> signed.plus(x.get(0)).pow(3),
                x -> signed.times(x.get(0)).pow(4),
                x -> signed.times(x.get(0)).pow(5),
                x -> withControls.div(x.get(0).exp()).pow(x.get(1).logistic()));
        double[] x = point(3, 2);
        for (Function<Vec, Vec> power : powers) {
            // Constants are folded by Math.pow.
            assertClose(compiled(x, power), power.apply(Vec.of(x)).node().values(), 1e-14);
            ExpressionChecks.assertGradient(3, power::apply);
        }
        powers.subList(0, powers.size() - 1).forEach(power -> ExpressionChecks.assertAllOrders(3, power::apply));
    }

    @Test
    void basesWithNoFiniteLogarithmFollowTheJdk() {
        double[] edges = {0, -2, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, Double.NaN, 1};
        double[] exponents = {0, -1, 0.5, 3, -2.5, Double.POSITIVE_INFINITY};
        double[] a = new double[36];
        double[] b = new double[36];
        double[] expected = new double[36];
        Arrays.setAll(a, i -> edges[i / 6]);
        Arrays.setAll(b, i -> exponents[i % 6]);
        Arrays.setAll(expected, i -> Math.pow(a[i], b[i]));
        assertThat(Arrays.toString(compiled(a, x -> x.pow(Vec.of(b))))).isEqualTo(Arrays.toString(expected));
    }
}
