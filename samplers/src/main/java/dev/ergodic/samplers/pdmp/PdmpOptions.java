package dev.ergodic.samplers.pdmp;

import java.util.OptionalDouble;

/** The settings of a process on exact gradients. Times that are not set follow the shortest scale of the target. */
record PdmpOptions(Motion motion, OptionalDouble curvatureBound, OptionalDouble spacing, OptionalDouble refreshRate) {
    /** The default time between draws, where the target has unit scale. */
    static final double SPACING = 2;

    static PdmpOptions of(Motion motion) {
        return new PdmpOptions(motion, OptionalDouble.empty(), OptionalDouble.empty(), OptionalDouble.empty());
    }

    double timeBetweenDraws() {
        return spacing.orElse(SPACING / Math.sqrt(curvatureBound.orElse(1)));
    }

    double rateOfRefreshment() {
        return motion == Motion.ZIG_ZAG ? 0 : refreshRate.orElse(Math.sqrt(curvatureBound.orElse(1)));
    }
}
