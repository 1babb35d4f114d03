package dev.ergodic.benchmarks.jmh;

import static dev.ergodic.model.Distributions.normal;

import dev.ergodic.core.CubeReference;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.GradientReference;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Simulator;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.independent.Simulation;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.targets.Targets;

/**
 * What a {@link Method} runs on: a standard normal, or for minibatches a logistic regression, written either as a
 * {@link Model} or by hand. Both ways give the same density, so their times can be compared.
 */
public record Subject(int dimension, boolean asModel) {
    private static final double PRIOR_SD = 2;
    private static final double LOG_TWO_PI = Math.log(2 * Math.PI);
    private static final int ROWS = 2000;

    Plan<?> density(Sampler<? super LogDensity, ?> sampler) {
        return asModel
                ? Sampling.of(model()).using(sampler)
                : Sampling.of(LogDensity.of(dimension, Subject::logNormal)).using(sampler);
    }

    Plan<?> gradient(Sampler<? super GradientLogDensity, ?> sampler) {
        return asModel
                ? Sampling.of(model()).using(sampler)
                : Sampling.of(lambda()).using(sampler);
    }

    Plan<?> curvature(Sampler<? super ThirdOrderLogDensity, ?> sampler) {
        return asModel
                ? Sampling.of(model()).using(sampler)
                : Sampling.of(Targets.gaussian(dimension)).using(sampler);
    }

    /** Plans a method that starts from the prior. */
    public Plan<?> path(Sampler<? super TemperingPath<? extends GradientLogDensity>, ?> sampler) {
        GradientReference prior = Reference.normal(dimension, PRIOR_SD);
        return asModel
                ? Sampling.of(model()).using(sampler)
                : Sampling.of(Tempered.of(lambda(), prior)).using(sampler);
    }

    Plan<?> minibatches(Sampler<? super MinibatchLogDensity, ?> sampler) {
        LogisticRows rows = new LogisticRows(ROWS, dimension);
        return asModel
                ? Sampling.of(rows.model()).using(sampler)
                : Sampling.of(rows).using(sampler);
    }

    /** A model is no simulator, so this is always written by hand. */
    Plan<?> simulator(Sampler<? super Simulator, ?> sampler) {
        return Sampling.of(Simulation.of(dimension, Variates::normals)).using(sampler);
    }

    CubeReference slightlyWide() {
        return Reference.normal(dimension, 1 + 1.0 / dimension);
    }

    private GradientLogDensity lambda() {
        return GradientLogDensity.of(dimension, (x, gradient) -> {
            for (int i = 0; i < x.length; i++) {
                gradient[i] = -x[i];
            }
            return logNormal(x);
        });
    }

    /** The precisions of prior and data add up to 1, and the factor cancels the evidence. */
    private Model model() {
        double noise = 1 / (1 - 1 / (PRIOR_SD * PRIOR_SD));
        return Model.of(m -> {
            Vec x = m.params("x", dimension, normal(0, PRIOR_SD));
            m.observe("y", normal(x, Math.sqrt(noise)), new double[dimension]);
            m.factor(Real.of(0.5 * dimension * (LOG_TWO_PI + Math.log(PRIOR_SD * PRIOR_SD + noise))));
        });
    }

    private static double logNormal(double[] x) {
        double squares = 0;
        for (double value : x) {
            squares += value * value;
        }
        return -0.5 * (squares + x.length * LOG_TWO_PI);
    }
}
