package dev.ergodic.core.internal.run;

import dev.ergodic.core.Execution;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.internal.Stopped;
import dev.ergodic.core.internal.checkpoint.Save;
import java.util.OptionalInt;

/** Makes the first few steps of a run, the same way every time, to tell what code does that cannot be inspected. */
final class Rehearsal extends StopSignal {
    private static final int MOST_PIECES = 20;
    private static final int MOST_CHECKS = 64;

    private int checks;

    private Rehearsal() {
        super(null);
    }

    /** Returns a checksum of the state after those steps. */
    static long digest(Job<?, ?> job, Settings settings, long seed) {
        Settings brief = settings.copy();
        brief.chains = 1;
        brief.startPositions = settings.startPositions.stream().limit(1).toList();
        brief.checkGradient = false;
        brief.sink = null;
        brief.cluster = null;
        brief.observer = RunObserver.NONE;
        brief.discardDraws = false;
        brief.shortestPace = true;
        // Kept draws come with their probabilities of acceptance, which show even a slight change.
        brief.warmup = OptionalInt.of(0);
        brief.thin = 1;
        Rehearsal signal = new Rehearsal();
        try (Workers workers = new Workers(1, null, signal)) {
            RunContext context = new RunContext(job.target(), brief, seed, signal, workers);
            Execution<?> execution = job.start(context);
            context.drawGoal().set(MOST_PIECES);
            try {
                for (int piece = 0; piece < MOST_PIECES && !execution.finished(); piece++) {
                    execution.advance();
                }
                return Save.digest(execution);
            } catch (Stopped enough) {
                return Save.digest(execution);
            }
        } catch (SamplingException | IllegalArgumentException theRunItselfWillTell) {
            return 0;
        }
    }

    /** Stops after a fixed number of evaluations, and for no other reason. */
    @Override
    void check() {
        if (++checks > MOST_CHECKS) {
            throw new Stopped();
        }
    }
}
