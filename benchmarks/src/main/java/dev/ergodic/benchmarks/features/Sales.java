package dev.ergodic.benchmarks.features;

import static dev.ergodic.model.Distributions.binomialLogit;
import static dev.ergodic.model.Distributions.halfNormal;
import static dev.ergodic.model.Distributions.negativeBinomial;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.poissonLog;
import static dev.ergodic.model.Distributions.studentT;
import static dev.ergodic.model.Distributions.uniform;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Variates;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelBuilder;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Vec;

/** Simulated rows with predictors and a group, and the models that a user might write for them. */
final class Sales {
    private static final int COLUMNS = 3;
    private static final int GROUPS = 10;
    private static final int TRIALS = 30;

    final double[][] x;
    final int[] group;
    final double[] amount;
    final int[] count;

    Sales(int rows) {
        KeyedRandom random = new KeyedRandom(1);
        x = new double[rows][COLUMNS];
        group = new int[rows];
        amount = new double[rows];
        count = new int[rows];
        for (int row = 0; row < rows; row++) {
            Variates.normals(random, x[row]);
            group[row] = random.nextInt(GROUPS);
            double mean = 0.3 * x[row][0] + 0.1 * group[row];
            amount[row] = mean + Variates.normal(random);
            double chance = 1 / (1 + Math.exp(-mean));
            for (int trial = 0; trial < TRIALS; trial++) {
                count[row] += random.nextDouble() < chance ? 1 : 0;
            }
        }
    }

    Model regression() {
        return Model.of(m -> m.observe("y", normal(mean(m), m.param("noise", halfNormal(2))), amount));
    }

    Model robust() {
        return Model.of(m -> m.observe("y", studentT(4, mean(m), m.param("noise", halfNormal(2))), amount));
    }

    Model binomial() {
        return Model.of(m -> m.observe("y", binomialLogit(TRIALS, mean(m)), count));
    }

    Model poisson() {
        return Model.of(m -> m.observe("y", poissonLog(mean(m)), count));
    }

    Model overdispersed() {
        return Model.of(m -> m.observe("y", negativeBinomial(mean(m).exp(), m.param("shape", halfNormal(20))), count));
    }

    /** A regression with a statement for each row. */
    Model loop() {
        return Model.of(m -> {
            Real slope = m.param("slope", normal(0, 2));
            Vec level = m.params("level", GROUPS, normal(0, 2));
            Real noise = m.param("noise", halfNormal(2));
            for (int row = 0; row < amount.length; row++) {
                m.observe(
                        "y[" + row + "]",
                        normal(slope.times(x[row][0]).plus(level.get(group[row])), noise),
                        amount[row]);
            }
        });
    }

    /** A named parameter for each row. */
    Model scalars() {
        return Model.of(m -> {
            Real spread = m.param("spread", halfNormal(2));
            for (int row = 0; row < amount.length; row++) {
                m.observe(normal(m.param("level" + row, normal(0, spread)), 1), amount[row]);
            }
        });
    }

    /** A small vector of parameters for each row, and a recorded value. */
    Model pairs() {
        return Model.of(m -> {
            Real spread = m.param("spread", halfNormal(2));
            for (int row = 0; row < amount.length; row++) {
                Vec line = m.params("line" + row, 2, normal(0, spread));
                Real mean = m.record("mean" + row, line.get(0).plus(line.get(1).times(x[row][0])));
                m.observe(normal(mean, 1), amount[row]);
            }
        });
    }

    /** A random walk that is continued for as many steps as there are rows. */
    Model forecast() {
        return Model.of(m -> {
            Real noise = m.param("noise", halfNormal(2));
            m.observe("y", normal(0, noise), amount);
            Real level = Real.of(0);
            for (int row = 0; row < amount.length; row++) {
                level = m.predict("next[" + row + "]", normal(level, noise));
            }
        });
    }

    Model smoothing() {
        return Model.of(m -> {
            Real weight = m.param("weight", uniform(0, 1));
            Vec past = Vec.of(amount).slice(0, amount.length - 1);
            Vec forecast = Recurrence.scan(Real.of(0), past, (s, y) -> s.plus(weight.times(y.minus(s))));
            m.observe("y", normal(forecast, 1), amount);
        });
    }

    /** The same smoothing, in a Java loop. */
    Model smoothingByHand() {
        return Model.of(m -> {
            Real weight = m.param("weight", uniform(0, 1));
            Real forecast = Real.of(0);
            for (double y : amount) {
                m.observe(normal(forecast, 1), y);
                forecast = forecast.plus(weight.times(Real.of(y).minus(forecast)));
            }
        });
    }

    private Vec mean(ModelBuilder m) {
        Vec level = m.params("level", GROUPS, normal(0, 2));
        return Mat.of(x).times(m.params("slope", COLUMNS, normal(0, 2))).plus(level.at(group));
    }
}
