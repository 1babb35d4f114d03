package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Approximation;
import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Progress;
import dev.ergodic.core.Reference;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Target;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.samplers.independent.Importance;
import java.util.Objects;
import java.util.function.IntFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** A run that climbs, fits a law to what the climbs found, and then is importance sampling from that law. */
abstract class FitThenDraw<C extends Climb, R extends Approximation> implements Execution<R> {
    final Target<?> target;
    final Climbs<C> climbs;

    private final Fitted fitted;
    private final Execution<WeightedDraws> drawing;

    FitThenDraw(Target<? extends LogDensity> target, Context context, IntFunction<C> climb) {
        this.target = target;
        climbs = new Climbs<>(context, climb);
        fitted = new Fitted(target.dimension());
        drawing = Importance.of(fitted).start(target, context);
    }

    /** Fits the law once the climbs have ended. A resumed run asks again, and must get the same. */
    abstract Reference fit();

    abstract R result(WeightedDraws weighted, IntFunction<double[]> positions);

    @Override
    public final boolean finished() {
        return drawing.finished();
    }

    @Override
    public final void advance() {
        if (!climbs.finished()) {
            climbs.advance();
        } else if (fitted.law == null) {
            fitted.law = fit();
        } else {
            drawing.advance();
        }
    }

    @Override
    public final Progress progress() {
        Progress phase = fitted.law == null ? climbs.progress() : drawing.progress();
        return Progress.of(phase.phase(), (phase.fraction() + (fitted.law == null ? 0 : 1)) / 2, 0);
    }

    @Override
    public final R result(RunRecord run) {
        return result(drawing.result(run), fitted.positions(run.seed()));
    }

    @Override
    public final void persist(Archive archive) {
        climbs.persist(archive);
        persistFit(archive);
        if (archive.carry(fitted.law != null) && archive.restoring()) {
            fitted.law = fit();
        }
        drawing.persist(archive);
    }

    /** Carries whatever {@link #fit()} has evaluated the density for. */
    void persistFit(Archive archive) {}

    /** Stands for the law from the start of the run, when importance sampling must be set up. */
    private static final class Fitted implements Reference {
        private final int dimension;
        private @Nullable Reference law;

        Fitted(int dimension) {
            this.dimension = dimension;
        }

        /** Makes a draw again from its number, as importance sampling did, so that no position need be stored. */
        IntFunction<double[]> positions(long seed) {
            return number -> {
                double[] position = new double[dimension];
                draw(new KeyedRandom(seed).rekey(0, number), position);
                return position;
            };
        }

        @Override
        public int dimension() {
            return dimension;
        }

        @Override
        public double logDensity(double[] x) {
            return Objects.requireNonNull(law).logDensity(x);
        }

        @Override
        public void draw(UniformRandomProvider random, double[] x) {
            Objects.requireNonNull(law).draw(random, x);
        }
    }
}
