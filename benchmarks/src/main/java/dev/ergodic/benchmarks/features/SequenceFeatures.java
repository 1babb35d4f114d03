package dev.ergodic.benchmarks.features;

import static dev.ergodic.benchmarks.features.Evaluations.covariance;
import static dev.ergodic.benchmarks.features.Evaluations.gradient;
import static dev.ergodic.benchmarks.features.Evaluations.positive;
import static dev.ergodic.benchmarks.features.Evaluations.wave;
import static dev.ergodic.model.Distributions.dirichlet;
import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.model.Expr;
import dev.ergodic.model.HiddenMarkov;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelBuilder;
import dev.ergodic.model.Ode;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** One gradient through each kind of model that steps through time. */
final class SequenceFeatures {
    private static final int STEPS = 1000;

    private SequenceFeatures() {}

    static List<Feature> all() {
        return List.of(
                new Feature("scan/linear", STEPS, "steps", n -> gradient(new Sales(n).smoothing())),
                new Feature("scan/by-hand", STEPS, "steps", n -> gradient(new Sales(n).smoothingByHand())),
                gradient("scan/nonlinear", STEPS, "steps", (m, n) -> {
                    Real gain = positive(m, "gain");
                    m.factor(Recurrence.scan(
                                    Real.of(0),
                                    Vec.of(wave(n)),
                                    (s, x) -> x.plus(s.div(s.square().plus(gain))))
                            .square()
                            .sum());
                }),
                gradient("scan/vector", STEPS, "steps", (m, n) -> autoregression(m, 3, n)),
                gradient("scan/states", 5, "states", (m, k) -> autoregression(m, k, 200))
                        .growing(Growth.QUADRATIC),
                gradient(
                        "hmm/steps",
                        STEPS,
                        "steps",
                        (m, n) -> m.factor(chain(m, 3).logLikelihood(emissions(m, 3, n)))),
                gradient(
                                "hmm/states",
                                3,
                                "states",
                                (m, k) -> m.factor(chain(m, k).logLikelihood(emissions(m, k, 200))))
                        .growing(Growth.QUADRATIC),
                gradient("hmm/left-to-right", STEPS, "steps", (m, n) -> {
                    Mat moves = Mat.of(new double[][] {{0.9, 0.1, 0}, {0, 0.9, 0.1}, {0, 0, 1}});
                    m.factor(HiddenMarkov.of(Vec.of(1.0, 0, 0), moves).logLikelihood(emissions(m, 3, n)));
                }),
                new Feature("hmm/probabilities", STEPS, "steps", n -> {
                    Model model = Model.of(m -> m.record("p", chain(m, 3).stateProbabilities(emissions(m, 3, n))));
                    return () -> model.priorPredictive(10, 1).mean("p");
                }),
                gradient("ode/times", 20, "times", SequenceFeatures::predatorAndPrey),
                // The sensitivities of each state to each rate.
                gradient("ode/states", 3, "states", SequenceFeatures::compartments)
                        .growing(Growth.QUADRATIC));
    }

    private static void autoregression(ModelBuilder m, int states, int steps) {
        Mat pull = Mat.of(covariance(states)).times(m.param("pull", normal(0, 0.1)));
        m.factor(Recurrence.scan(
                        Vec.filled(states, 0),
                        Vec.of(wave(steps)),
                        (s, x) -> pull.times(s).plus(x))
                .square()
                .sum());
    }

    private static HiddenMarkov chain(ModelBuilder m, int states) {
        return HiddenMarkov.of(Vec.filled(states, 1.0 / states), m.params("moves", states, states, dirichlet(1)));
    }

    private static IntFunction<Expr> emissions(ModelBuilder m, int states, int steps) {
        Vec mean = m.params("mean", states, normal(0, 1));
        Vec y = Vec.of(wave(steps));
        return k -> normal(mean.get(k), 1).logDensity(y);
    }

    private static void predatorAndPrey(ModelBuilder m, int times) {
        Vec r = m.params("rate", 4, normal(0, 1)).exp();
        Ode ode = Ode.of((_, z) -> z.times(Vec.of(
                r.get(0).minus(r.get(1).times(z.get(1))),
                r.get(2).times(z.get(0)).minus(r.get(3)))));
        m.factor(ode.solve(Vec.of(2.0, 1), 0, times(times)).square().sum());
    }

    /** Each compartment drains into the next. */
    private static void compartments(ModelBuilder m, int states) {
        Vec rate = m.params("rate", states, normal(0, 1)).exp();
        Ode ode = Ode.of((_, y) -> {
            Vec outflow = y.times(rate);
            return Vec.concat(Real.of(0), outflow.slice(0, states - 1)).minus(outflow);
        });
        m.factor(ode.solve(Vec.filled(states, 1), 0, times(10)).square().sum());
    }

    private static double[] times(int count) {
        return IntStream.rangeClosed(1, count).asDoubleStream().toArray();
    }
}
