package dev.ergodic.integration;

import static dev.ergodic.integration.ExactMethod.*;

import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.metropolis.RandomWalk;
import java.util.ArrayList;
import java.util.List;

/**
 * The list of every exact method, which {@link ExactMethodsTest} checks. A new sampler adds one entry, with as many
 * steps as it makes in about 0.3 s at d = 20. {@link ExactMethod} has the options.
 */
final class ExactMethods {
    private ExactMethods() {}

    static List<ExactMethod> all() {
        List<ExactMethod> all = new ArrayList<>();

        // No gradient
        all.add(kernel("RandomWalk", RandomWalk.defaults(), 400_000).largeStep(RandomWalk.gaussian(5)));

        // Gradients
        all.add(kernel("Nuts", Nuts.defaults(), 40_000)
                .largeStep(Nuts.defaults().unitMetric().stepSize(1.4)));

        // Geometry

        // Independent draws

        // Tempering

        // Piecewise deterministic

        return all;
    }
}
