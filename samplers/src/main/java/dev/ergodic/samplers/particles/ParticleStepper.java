package dev.ergodic.samplers.particles;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Variates;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** Turns each element of the particles' velocities into a step. */
abstract class ParticleStepper implements Stateful {
    /** What a rule remembers about each element. */
    final double[][] memory;

    private ParticleStepper(int numbers, int elements) {
        memory = new double[elements][numbers];
    }

    static ParticleStepper of(Svgd.Stepping stepping, int elements) {
        return switch (stepping) {
            case RMS_PROP -> new RmsProp(elements);
            case COIN -> new Coin(elements);
            case NOISY -> new Noisy(elements);
        };
    }

    /** Returns the step size that suits a round target, at this share of the way through the run. */
    double tunedSize(double progress) {
        return 0.1 * Math.pow(0.02, progress);
    }

    abstract double step(int element, double velocity, double gradient, double size, UniformRandomProvider random);

    @Override
    public void persist(Archive archive) {
        Arrays.stream(memory).forEach(archive::carry);
    }

    private static final class RmsProp extends ParticleStepper {
        RmsProp(int elements) {
            super(1, elements);
        }

        @Override
        double step(int element, double velocity, double gradient, double size, UniformRandomProvider random) {
            double[] square = memory[element];
            square[0] += (square[0] == 0 ? 1 : 0.1) * (velocity * velocity - square[0]);
            return square[0] == 0 ? 0 : size * velocity / Math.sqrt(square[0]);
        }
    }

    /** Bets a share of its winnings on the sum of the velocities so far. */
    private static final class Coin extends ParticleStepper {
        private static final int LARGEST = 0;
        private static final int SUM = 1;
        private static final int ABSOLUTE_SUM = 2;
        private static final int WINNINGS = 3;
        private static final int BET = 4;

        Coin(int elements) {
            super(5, elements);
        }

        @Override
        double step(int element, double velocity, double gradient, double size, UniformRandomProvider random) {
            double[] m = memory[element];
            double lastBet = m[BET];
            m[LARGEST] = Math.max(Math.max(m[LARGEST], 1e-10), Math.abs(velocity));
            m[SUM] += velocity;
            m[ABSOLUTE_SUM] += Math.abs(velocity);
            m[WINNINGS] = Math.max(0, m[WINNINGS] + velocity * lastBet);
            m[BET] = m[SUM] * (m[LARGEST] + m[WINNINGS]) / (m[LARGEST] * (m[ABSOLUTE_SUM] + m[LARGEST]));
            return m[BET] - lastBet;
        }
    }

    /** The noise comes with its own drift up the gradient, or the cloud would follow the wrong law. */
    private static final class Noisy extends ParticleStepper {
        private static final double TEMPERATURE = 0.1;

        Noisy(int elements) {
            super(0, elements);
        }

        @Override
        double tunedSize(double progress) {
            return 0.3 * Math.pow(0.3, progress);
        }

        @Override
        double step(int element, double velocity, double gradient, double size, UniformRandomProvider random) {
            return size * (velocity + TEMPERATURE * gradient)
                    + Math.sqrt(2 * size * TEMPERATURE) * Variates.normal(random);
        }
    }
}
