package org.example;

import dev.ergodic.samplers.metropolis.Metropolis;
import org.apache.commons.rng.UniformRandomProvider;

/** A user's code, in a user's package. A stored checkpoint describes it, so its names and fields must stay. */
public record Service(String name) {
    /** Returns a sampler whose proposal is an inner class that makes no use of its outer object. */
    public Metropolis walk(double width) {
        return Metropolis.symmetric(new Metropolis.SymmetricProposal() {
            @Override
            public void move(double[] x, UniformRandomProvider random) {
                x[0] += random.nextDouble(-width, width);
            }
        });
    }
}
