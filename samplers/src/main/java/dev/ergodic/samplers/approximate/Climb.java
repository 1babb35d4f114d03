package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Watch;
import dev.ergodic.samplers.internal.Lbfgs;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One L-BFGS climb from a start of its own, made in steps that a stop leaves whole. */
class Climb implements Stateful {
    final int index;
    final Context context;
    final GradientLogDensity density;

    private final Watch watch;
    private final int mostIterations;
    private @Nullable Lbfgs optimiser;
    private int iterations;
    private boolean ended;

    Climb(int index, GradientLogDensity unwatched, Context context, int mostIterations) {
        this.index = index;
        this.context = context;
        this.mostIterations = mostIterations;
        watch = context.newWatch();
        density = watch.wrap(unwatched);
    }

    final boolean started() {
        return optimiser != null;
    }

    final Lbfgs optimiser() {
        return Objects.requireNonNull(optimiser);
    }

    final double[] position() {
        return optimiser().point().position();
    }

    final double height() {
        return optimiser().point().knownLogDensity();
    }

    final int iterations() {
        return iterations;
    }

    boolean finished() {
        return ended;
    }

    void step() {
        if (optimiser == null) {
            optimiser = new Lbfgs(density, context.findStart(index, density, true));
        } else {
            double[] from = watch.observer().active() ? position().clone() : position();
            ended = !optimiser.iterate() || ++iterations == mostIterations;
            watch.observer().travelled(from, position());
            watch.observer().iterated(false);
        }
    }

    /** Does some work with {@link #density}, and reports a failure in it as one of this climb. */
    final void attempt(Runnable work) {
        try {
            work.run();
        } catch (RuntimeException failure) {
            throw watch.failure(failure, index, iterations, started() ? position() : new double[density.dimension()]);
        }
    }

    @Override
    public void persist(Archive archive) {
        iterations = archive.carry(iterations);
        ended = archive.carry(ended);
        watch.persist(archive);
        if (archive.carry(started())) {
            optimiser = archive.restoring() ? Lbfgs.toRestore(density) : optimiser();
            optimiser.persist(archive);
        }
    }
}
