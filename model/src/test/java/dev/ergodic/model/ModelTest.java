package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Target;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Vectors;
import java.lang.management.ManagementFactory;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ModelTest {
    private static final double[] EFFECTS = {28, 8, -3, 7, -1, 1, 18, 12};
    private static final double[] ERRORS = {15, 10, 16, 11, 9, 11, 10, 18};

    private static Model schools() {
        return Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfCauchy(5));
            Vec z = m.params("z", 8, normal(0, 1));
            Vec theta = m.record("theta", z.times(tau).plus(mu));
            m.observe("y", normal(theta, Vec.of(ERRORS)), EFFECTS);
        });
    }

    private static double logNormal(double x, double mean, double sd) {
        return -0.5 * Math.pow((x - mean) / sd, 2) - Math.log(sd * Math.sqrt(2 * Math.PI));
    }

    @Test
    void thePathLeadsFromTheNormalisedPriorToThePosterior() {
        double[] x = point(10, 1);
        double tau = Math.exp(x[1]);
        double prior = logNormal(x[0], 0, 5) + Math.log(2 / (5 * Math.PI * (1 + tau * tau / 25))) + x[1];
        double likelihood = 0;
        for (int j = 0; j < 8; j++) {
            prior += logNormal(x[2 + j], 0, 1);
            likelihood += logNormal(EFFECTS[j], x[0] + tau * x[2 + j], ERRORS[j]);
        }
        ModelEvaluator density = schools().evaluator();
        ThirdOrderLogDensity warm = density.at(0.3);
        assertClose(density.at(1).logDensity(x), prior + likelihood, 1e-13);
        assertClose(warm.logDensity(x), prior + 0.3 * likelihood, 1e-13);
        assertClose(density.at(0).logDensity(x), prior, 1e-13);
        assertClose(density.logDensity(x), prior + likelihood, 1e-13);
        assertClose(density.logLikelihood(x), likelihood, 1e-13);
        assertAllOrders(density, x);
        assertAllOrders(warm, x);
    }

    @Test
    void startsRoundTripThroughBoundsThatDependOnParameters() {
        Model model = Model.of(m -> {
            Real a = m.param("a", uniform(0, 1));
            m.param("b", flat().truncated(0, a.negate().plus(1)));
            m.params("c", 2, normal(0, 1).truncated(Double.NEGATIVE_INFINITY, a));
            m.record("pinned", Vec.concat(Real.of(0), a));
        });
        double[] values = new double[6];
        double[] position = model.positionOf(new double[] {0.7, 0.2, -3, 0.5});
        model.place(Map.of("c", new double[] {-2, 0.6}), position);
        model.reporter().report(position, values);
        assertClose(values, new double[] {0.7, 0.2, -2, 0.6, 0, 0.7}, 1e-14);
        assertThat(model.names()).containsExactly("a", "b", "c[0]", "c[1]", "pinned[0]", "pinned[1]");
        assertThat(IntStream.range(0, 6).filter(model::isConstant)).containsExactly(4);
        assertThat(model.coordinateName(3)).isEqualTo("c[1]");
        assertAllOrders(model.evaluator(), position);
        assertThatThrownBy(() -> model.positionOf(new double[] {0.7, 0.4, 0, 0}))
                .hasMessageContaining("b cannot start at 0.4");
        assertThatThrownBy(() -> model.place(Map.of("d", values), position)).hasMessageContaining("\"d\"");
        assertThat(model.evaluator().referenceDefect().orElseThrow()).contains("\"b\"");
        assertThatThrownBy(() -> model.evaluator().drawReference(new KeyedRandom(1), position))
                .isInstanceOf(IllegalStateException.class);
    }

    /** The score of a law has mean zero under its own draws. At 5 standard errors, chance fails this 2 times in 10⁶. */
    @Test
    void priorDrawsFollowThePriorDensity() {
        ModelEvaluator path = Model.of(m -> {
                    Real scale = m.param("scale", gamma(3, 2));
                    Real u = m.param("u", normal(1, scale).truncated(0, Double.POSITIVE_INFINITY));
                    m.param("v", uniform(0, u));
                })
                .evaluator();
        KeyedRandom random = new KeyedRandom(1);
        double[] x = new double[3];
        double[] sums = new double[3];
        double[] squares = new double[3];
        for (int draw = 0; draw < 20_000; draw++) {
            path.drawReference(random, x);
            double[] score = gradient(path.at(0), x);
            Vectors.addScaled(sums, 1, score);
            Arrays.setAll(squares, i -> squares[i] + score[i] * score[i]);
        }
        for (int i = 0; i < 3; i++) {
            assertThat(Math.abs(sums[i])).isLessThan(5 * Math.sqrt(squares[i]));
        }
    }

    private static void assertRefused(BiConsumer<ModelBuilder, Vec> body, String... words) {
        assertThatThrownBy(() -> Model.of(m -> body.accept(m, m.params("v", 2, normal(0, 1)))))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContainingAll(words);
    }

    @Test
    void mistakesFailAtOnceAndNameTheCulprit() {
        assertRefused((m, v) -> m.observe("y", normal(v, 1), new double[5]), "\"y\"", "length 5", "mean", "length 2");
        assertRefused((m, v) -> m.params("w", 3, normal(v, 1)), "\"w\"", "length 3", "length 2");
        assertRefused((m, v) -> v.plus(Vec.of(1.0)), "length 2", "length 1");
        assertRefused((m, v) -> Mat.of(new double[4][3]).times(v), "4 x 3", "length 2");
        assertRefused((m, v) -> v.at(new int[] {1, 2}), "indices[1] is 2", "start at 0");
        assertRefused((m, v) -> m.observe("y", normal(v, 1), new double[] {0, Double.NaN}), "y[1]", "NaN");
        assertRefused((m, v) -> Mat.of(new double[][] {{0, 0}, {Double.NaN, 0}}), "[1,0] is NaN");
        assertRefused((m, v) -> m.observe("y", bernoulliLogit(v), new int[] {1, 2}), "y[1]", "at most 1");
        assertRefused((m, v) -> m.observe("y", poissonLog(v), new double[] {0.5, 2}), "y[0]", "whole number");
        assertRefused((m, v) -> m.observe("y", gamma(v.exp(), 1), new double[] {1, 0}), "y[1]", "above 0");
        assertRefused((m, v) -> m.record("v", v), "\"v\"", "twice");
        assertRefused((m, v) -> m.record("v[0]", v.get(0)), "\"v[0]\"", "twice");
        assertRefused((m, v) -> m.param("s", normal(0, -1)), "normal", "sd", "-1");
        assertRefused((m, v) -> m.param("u", uniform(2, 1)), "\"u\"", "lower bound");
        assertRefused((m, v) -> m.param("k", poisson(1)), "\"k\"", "discrete");
    }

    @Test
    void aNonFiniteValueOrGradientIsTracedToItsTerm() {
        Model model = Model.of(m -> {
            Real x = m.param("x", normal(0, 1));
            m.factor("root", x.minus(x).sqrt());
            m.observe("y", uniform(-9, x), new double[] {-1, 1});
        });
        assertThat(model.explainNonFinite(new double[] {0})).contains("the log density of y[1] is -Infinity");
        assertThat(model.explainNonFinite(new double[] {2})).contains("the gradient of root with respect to x is NaN");
        assertThat(schools().explainNonFinite(new double[10])).isEmpty();
    }

    @Test
    void evaluationAndReportingAllocateNothing() {
        Model model = schools();
        ModelEvaluator density = model.evaluator();
        Target.Reporter reporter = model.reporter();
        double[] x = point(10, 1);
        double[] gradient = gradient(density, x);
        double[] values = new double[18];
        var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
        long before = threads.getCurrentThreadAllocatedBytes();
        for (int i = 0; i < 10_000; i++) {
            density.logDensityAndGradient(x, gradient);
            reporter.report(x, values);
        }
        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(10_000);
    }
}
