package dev.ergodic.core.internal.run;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Target;
import dev.ergodic.core.Vectors;
import java.util.List;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** Finds a start at which the density is finite, in a bounded number of tries. */
record StartSearch(
        Target<?> target, Settings settings, @Nullable LogDensity density, boolean needsGradient) {
    private static final int TRIES = 1000;

    double[] find(int chain, UniformRandomProvider random) {
        List<double[]> given = settings.startPositions;
        if (!given.isEmpty()) {
            double[] start = given.get(chain % given.size()).clone();
            Optional<String> fault = fault(start);
            if (fault.isPresent()) {
                throw failure("The given start is no good: " + fault.get(), chain, start);
            }
            return start;
        }
        double[] start = new double[target.dimension()];
        for (int attempt = 1; ; attempt++) {
            target.proposeStart(random, start);
            if (attempt > TRIES / 10) {
                rescale(start, random);
            }
            target.place(settings.startValues, start);
            Optional<String> fault = fault(start);
            if (fault.isEmpty()) {
                return start;
            }
            if (attempt == TRIES) {
                throw failure(
                        "No start was found in " + TRIES + " tries (give one with startAt). At the last, "
                                + fault.get(),
                        chain,
                        start);
            }
        }
    }

    /** The support may be tiny, far away or in one orthant, so later tries vary their scale and sign. */
    private static void rescale(double[] start, UniformRandomProvider random) {
        double scale = Math.pow(10, random.nextDouble(-3, 3));
        boolean positive = random.nextBoolean();
        for (int i = 0; i < start.length; i++) {
            start[i] = scale * (positive ? Math.abs(start[i]) : start[i]);
        }
    }

    private Optional<String> fault(double[] position) {
        if (density == null) {
            return Optional.empty();
        }
        double[] gradient = new double[position.length];
        double value = needsGradient
                ? ((GradientLogDensity) density).logDensityAndGradient(position, gradient)
                : density.logDensity(position);
        if (!Double.isFinite(value)) {
            return Optional.of("the log density is −∞ or NaN");
        }
        int bad = Vectors.firstNonFinite(gradient);
        return bad < 0
                ? Optional.empty()
                : Optional.of("the gradient with respect to " + target.coordinateName(bad) + " is " + gradient[bad]);
    }

    private SamplingException failure(String message, int chain, double[] position) {
        String cause =
                target.explainNonFinite(position).map(term -> "; " + term).orElse("");
        return new SamplingException(message + cause, chain, 0, position, null);
    }
}
