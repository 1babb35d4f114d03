package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.assertAllOrders;
import static dev.ergodic.model.DerivativeChecks.assertClose;
import static dev.ergodic.model.DerivativeChecks.gradient;
import static dev.ergodic.model.DerivativeChecks.point;
import static dev.ergodic.model.Distributions.beta;
import static dev.ergodic.model.Distributions.dirichlet;
import static dev.ergodic.model.Distributions.gamma;
import static dev.ergodic.model.Distributions.halfNormal;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.studentT;
import static dev.ergodic.model.Distributions.uniform;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.model.internal.expr.Graphs;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Models whose parameters are declared one by one in a Java loop. */
class ManyParametersTest {
    /** Each gives the prior of a row from a shared parameter and the row's number. */
    static Stream<BiFunction<Real, Integer, Distribution>> priors() {
        return Stream.of(
                (spread, i) -> normal(i, spread),
                (spread, i) -> gamma(spread, 1 + i),
                (spread, i) -> uniform(Real.of(-i), spread),
                (spread, i) -> normal(0, spread).truncated(i % 2, Double.POSITIVE_INFINITY),
                (spread, i) -> i % 2 == 0 ? beta(2, 3) : studentT(3 + i, 0, spread));
    }

    private static Model ragged(int count, BiFunction<Real, Integer, Distribution> prior) {
        return Model.of(m -> {
            Real spread = m.param("spread", halfNormal(2));
            for (int i = 0; i < count; i++) {
                int length = i == count / 2 ? 20 : i % 4;
                Vec own = m.params("v" + i, length, prior.apply(spread, i));
                Real level = m.param("s" + i, prior.apply(spread, i));
                m.observe("y" + i, studentT(4, own.times(level), spread), point(length, i));
                m.observe(normal(length > 1 ? own.get(1) : level, 1), Math.sin(i));
            }
        });
    }

    @ParameterizedTest
    @MethodSource("priors")
    void joiningThemKeepsTheDensity(BiFunction<Real, Integer, Distribution> prior) {
        Model model = ragged(90, prior);
        GradientLogDensity written = new CompiledDensity(model.graph().unrewritten());
        double[] x = point(model.dimension(), 1);
        assertClose(model.evaluator().logDensity(x), written.logDensity(x), 1e-11);
        assertClose(gradient(model.evaluator(), x), gradient(written, x), 1e-10);
    }

    @Test
    void pooledParametersHaveEveryDerivative() {
        Model model = Model.of(m -> {
            Real last = Real.of(1);
            for (int i = 0; i < 33; i++) {
                last = m.param("rate" + i, gamma(2, last));
            }
        });
        assertAllOrders(model.evaluator(), point(33, 1));
    }

    @Test
    void valuesAreReportedInTheOrderOfDeclaration() {
        int count = 300;
        Model model = Model.of(m -> {
            for (int i = 0; i < count; i++) {
                Vec line = m.params("line" + i, 2, normal(0, 1));
                m.record("mean" + i, line.get(1).times(i).plus(m.param("scale" + i, halfNormal(1))));
            }
            m.params("shares", 2, dirichlet(1));
        });
        double[] x = point(3 * count + 1, 1);
        double[] values = new double[4 * count + 2];
        model.reporter().report(x, values);
        for (int i = 0; i < count; i++) {
            double scale = Math.exp(x[3 * i + 2]);
            assertClose(
                    new double[] {values[4 * i], values[4 * i + 1], values[4 * i + 2], values[4 * i + 3]},
                    new double[] {x[3 * i], x[3 * i + 1], scale, x[3 * i + 1] * i + scale},
                    1e-14);
            assertThat(model.coordinateName(3 * i + 1)).isEqualTo("line" + i + "[1]");
        }
        assertClose(values[4 * count] + values[4 * count + 1], 1, 1e-14);
    }

    private static Model levels(int count, int broken) {
        return Model.of(m -> {
            Real spread = m.param("spread", halfNormal(2));
            for (int i = 0; i < count; i++) {
                Real level = m.param("level" + i, normal(0, spread));
                m.observe(normal(level, 1), Math.sin(i));
                if (i == broken) {
                    m.factor("cusp", level.sqrt());
                }
            }
        });
    }

    @Test
    void theCompiledGraphDoesNotGrowWithThem() {
        assertThat(Graphs.order(levels(20_000, -1).graph().posterior.function)).hasSizeLessThan(40);
    }

    @Test
    void aPositionFollowsFromTheirValues() {
        double[] values = point(20_001, 1);
        values[0] = 1;
        double[] position = levels(20_000, -1).positionOf(values);
        values[0] = 0;
        assertThat(position).containsExactly(values);
    }

    @Test
    void theOneWithAnInfiniteSlopeIsNamed() {
        assertThat(levels(2000, 1234).explainNonFinite(new double[2001]))
                .contains("the gradient of cusp with respect to level1234 is Infinity");
    }
}
