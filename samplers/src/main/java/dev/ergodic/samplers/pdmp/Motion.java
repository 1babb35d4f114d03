package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import org.apache.commons.rng.UniformRandomProvider;

/** How a process changes its velocity. Velocities and gradients (of the log density) are whitened. */
enum Motion {
    /** Each coordinate moves at unit speed, and turns at a rate equal to the fall of the log density along it. */
    ZIG_ZAG {
        @Override
        void drawVelocity(UniformRandomProvider random, double[] velocity) {
            for (int i = 0; i < velocity.length; i++) {
                velocity[i] = random.nextBoolean() ? 1 : -1;
            }
        }

        @Override
        double rate(double[] velocity, double[] gradient) {
            double rate = 0;
            for (int i = 0; i < velocity.length; i++) {
                rate += Math.max(0, -velocity[i] * gradient[i]);
            }
            return rate;
        }

        @Override
        int bounce(double[] velocity, double[] gradient, double share) {
            int chosen = 0;
            double left = share;
            for (int i = 0; i < velocity.length && left >= 0; i++) {
                double rate = -velocity[i] * gradient[i];
                if (rate > 0) {
                    chosen = i;
                    left -= rate;
                }
            }
            velocity[chosen] = -velocity[chosen];
            return chosen;
        }
    },

    /** The velocity is reflected off the contour, at a rate equal to the fall of the log density along it. */
    BOUNCY {
        @Override
        void drawVelocity(UniformRandomProvider random, double[] velocity) {
            Variates.normals(random, velocity);
        }

        @Override
        double rate(double[] velocity, double[] gradient) {
            return -Vectors.dot(velocity, gradient);
        }

        @Override
        int bounce(double[] velocity, double[] gradient, double share) {
            Vectors.addScaled(velocity, 2 * rate(velocity, gradient) / Vectors.dot(gradient, gradient), gradient);
            return EventLog.ALL;
        }
    };

    abstract void drawVelocity(UniformRandomProvider random, double[] velocity);

    /** Returns the rate of bounces; a negative one stands for 0. It grows by at most ‖H‖·‖v‖² in a unit of time. */
    abstract double rate(double[] velocity, double[] gradient);

    /** Bounces, given a uniform draw between 0 and the rate. Returns the coordinate that turned, or {@link EventLog#ALL}. */
    abstract int bounce(double[] velocity, double[] gradient, double share);
}
