package dev.ergodic.samplers.independent;

import dev.ergodic.core.Context;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Execution;
import dev.ergodic.core.Reference;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Simulator;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;

/**
 * Plain Monte Carlo (Metropolis and Ulam 1949): exact, independent draws from a {@link Reference} or a
 * {@link Simulation}. {@link Draws#expectation} then gives the mean of any function, with its standard error. It makes
 * 4000 draws unless told otherwise.
 */
public final class MonteCarlo implements Sampler<Simulator, Draws> {
    private MonteCarlo() {}

    /** Returns the method, which has no settings. */
    public static MonteCarlo defaults() {
        return new MonteCarlo();
    }

    @Override
    public Execution<Draws> start(Target<? extends Simulator> law, Context context) {
        return new Trials<>(law, context, Trials.AS_ASKED, false) {
            @Override
            Trial newTrial(Watch watch) {
                Simulator simulator = law.evaluator();
                return (_, random, x) -> {
                    watch.checkStop();
                    simulator.draw(random, x);
                    return 0;
                };
            }

            @Override
            public Draws result(RunRecord run) {
                return draws(run);
            }
        };
    }
}
