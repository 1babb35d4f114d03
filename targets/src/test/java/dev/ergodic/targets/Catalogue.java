package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import java.util.stream.Stream;

/** One of every built-in target. */
final class Catalogue {
    private Catalogue() {}

    static Stream<KnownTarget<ThirdOrderLogDensity>> smooth() {
        return Stream.of(
                Targets.standard(),
                Targets.ridge(),
                Targets.banana(),
                Targets.squiggle(),
                Targets.funnel(),
                Targets.funnel(5),
                Targets.multimodal(),
                Targets.donut(),
                Targets.flower(),
                Targets.swissRoll(),
                Targets.gaussian(7),
                Targets.bell(1),
                Targets.bell(2),
                Targets.correlatedGaussian(2),
                Targets.correlatedGaussian(6),
                Targets.skewed(1),
                Targets.skewed(2),
                Targets.skewed(6),
                Targets.twoModes(),
                Targets.twoModes(1, 0.7),
                Targets.unequalModes(2),
                Targets.unequalModes(4));
    }

    static Stream<KnownTarget<?>> all() {
        return Stream.concat(smooth(), Stream.of(Targets.quarterDisc(), Targets.twoDiscs(), Targets.regression()));
    }
}
