package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.samplers.internal.NoisyGradient;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Runs a process on minibatch gradients. Time is cut into windows, and each estimate holds the rates constant until the
 * next event or the window's end. A bounce uses the estimate that set its rate: a fresh one would leave a bias that no
 * step size removes.
 */
final class WindowKernel implements Kernel {
    private static final int MOST_WINDOWS_PER_DRAW = 2000;
    private static final int MOST_EVENTS_IN_WINDOW = 1_000_000;

    private final NoisyGradient gradient;
    private final Tuning tuning;
    private final Flight flight;
    private final double refreshRate;
    private final boolean tuned;
    private final double[] white;

    WindowKernel(NoisyGradient gradient, Tuning tuning, Flight flight, double refreshRate, boolean tuned) {
        this.gradient = gradient;
        this.tuning = tuning;
        this.flight = flight;
        this.refreshRate = refreshRate;
        this.tuned = tuned;
        white = new double[flight.position.length];
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        flight.takeOff(point, random);
        double windows =
                tuned ? Math.min(MOST_WINDOWS_PER_DRAW, Math.ceil(PdmpOptions.SPACING / tuning.stepSize())) : 1;
        for (int window = 0; window < windows; window++) {
            crossWindow(random);
        }
        flight.land(stats);
        point.moveTo(flight.position);
    }

    @Override
    public void persist(Archive archive) {
        flight.persist(archive);
    }

    private void crossWindow(UniformRandomProvider random) {
        double left = tuning.stepSize();
        for (int events = 0; events < MOST_EVENTS_IN_WINDOW; events++) {
            gradient.estimate(flight.position, random, white);
            double bounceRate = Math.max(0, flight.rate(white));
            if (!Double.isFinite(bounceRate)) {
                throw new ArithmeticException("a minibatch gradient is not finite");
            }
            double wait = Variates.exponential(random) / (bounceRate + refreshRate);
            if (!(wait < left)) {
                flight.fly(left);
                return;
            }
            flight.fly(wait);
            left -= wait;
            double share = random.nextDouble() * (bounceRate + refreshRate);
            if (share < bounceRate) {
                flight.bounce(white, share);
            } else {
                flight.refresh(random);
            }
        }
        throw new IllegalStateException("a million events did not cross one window; use a smaller stepSize");
    }
}
