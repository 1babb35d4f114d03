package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.model.internal.expr.Graphs;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** Log-linear models as a two-way table, against the density of each row. */
class CrossedEffectsTest {
    private static final int ROWS = 300;
    private static final int[] DOWN = new SplittableRandom(1).ints(ROWS, 0, 5).toArray();
    private static final int[] ACROSS =
            new SplittableRandom(2).ints(ROWS, 5, 45).toArray();
    private static final int[] COUNTS = new SplittableRandom(3).ints(ROWS, 0, 4).toArray();
    private static final Vec OFFSET = Vec.of(point(ROWS, 4));
    private static final int DIMENSION = 47;

    private static Model model(Function<Vec, Distribution> law) {
        return Model.of(m -> m.observe("y", law.apply(m.params("x", DIMENSION, flat())), COUNTS));
    }

    private static Vec crossed(Vec x) {
        return x.at(DOWN).plus(x.at(ACROSS));
    }

    private static boolean readsEveryRow(Model model) {
        return Graphs.order(model.graph().posterior.function).stream().anyMatch(node -> node.size() >= ROWS);
    }

    private static void assertAsWritten(Model model, double[] x) {
        GradientLogDensity written = new CompiledDensity(model.graph().unrewritten());
        assertClose(model.evaluator().logDensity(x), written.logDensity(x), 1e-10);
        assertClose(gradient(model.evaluator(), x), gradient(written, x), 1e-10);
    }

    @Test
    void twoGroupingsCostNothingForEachRow() {
        int[] nested = Arrays.stream(ACROSS).map(level -> level / 10).toArray();
        List<Function<Vec, Distribution>> laws = List.of(
                x -> poissonLog(crossed(x)),
                x -> poissonLog(x.at(DOWN)
                        .times(x.get(45))
                        .minus(x.at(ACROSS).minus(x.get(46)).times(2))),
                x -> poissonLog(OFFSET.minus(crossed(x).plus(0.3)).plus(x.tanh().at(DOWN))),
                x -> poissonLog(crossed(x).plus(x.slice(0, 5).square().at(nested))));
        for (Function<Vec, Distribution> law : laws) {
            Model model = model(law);
            assertThat(readsEveryRow(model)).as("law %d", laws.indexOf(law)).isFalse();
            assertAsWritten(model, point(DIMENSION, 5));
        }
        assertAllOrders(model(laws.get(1)).evaluator(), point(DIMENSION, 6));
    }

    @Test
    void anExposureMayBeAFactor() {
        Model weighted = Model.of(
                m -> m.factor(crossed(m.params("x", DIMENSION, flat())).exp().times(OFFSET.exp())));
        assertThat(readsEveryRow(weighted)).isFalse();
        assertAsWritten(weighted, point(DIMENSION, 5));
        assertAsWritten(model(x -> poisson(crossed(x).exp().times(OFFSET.exp()))), point(DIMENSION, 5));
    }

    @Test
    void otherPredictorsAreLeftAsTheyAre() {
        List<Function<Vec, Distribution>> laws = List.of(
                x -> poissonLog(crossed(x).plus(x.at(COUNTS)).plus(OFFSET)),
                x -> poissonLog(crossed(x).plus(OFFSET.times(x.get(45)))),
                x -> poissonLog(crossed(x).plus(OFFSET.times(300).min(1))));
        for (Function<Vec, Distribution> law : laws) {
            Model model = model(law);
            assertThat(readsEveryRow(model)).as("law %d", laws.indexOf(law)).isTrue();
            assertAsWritten(model, point(DIMENSION, 5));
        }
    }

    @Test
    void hugeEffectsMayCancelAndUnusedOnesMayBeAnything() {
        double[] x = point(DIMENSION, 5);
        Arrays.setAll(x, i -> x[i] + (i < 5 ? 900 : -900));
        assertAsWritten(model(p -> poissonLog(crossed(p))), x);
        double[] unused = point(DIMENSION, 5);
        unused[46] = Double.NaN;
        assertAsWritten(model(p -> poissonLog(crossed(p))), unused);
    }
}
