package dev.ergodic.core;

import dev.ergodic.core.chain.Point;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One run of a method, which the runner moves on piece by piece, from one thread at a time.
 *
 * <p>The result must not depend on how the work was cut into pieces or shared among threads. To stop the run, an {@link Error} may fly out
 * of any evaluation of a {@link Watch watched} density. Whatever was under way must then leave no trace, so that
 * {@link #result} and {@link #persist} see a whole state and {@link #advance()} would do it again.
 *
 * @param <R> what the run returns
 */
public interface Execution<R extends Result> extends Stateful {
    /** Returns whether there is nothing left to do. */
    boolean finished();

    /** Does some more work: about {@link Context#pace()} of it, so that chains take turns and listeners hear often. */
    void advance();

    /** Returns how far the run has come. */
    Progress progress();

    /** Returns what there is so far, even if that is nothing. Later work must not change the returned object. */
    R result(RunRecord run);

    /** Returns what holds of the method's draws from the start, such as a bias, for sinks and checkpoints to keep. */
    default List<Problem> caveats() {
        return List.of();
    }

    /** Saves or restores all that the run needs to go on exactly. Restoring is done on a fresh execution. */
    @Override
    void persist(Archive archive);

    /**
     * Returns the draws, positions and tuning in a layout that never changes, if the method has one. After an upgrade a
     * fresh execution is restored from these, and not by {@link #persist}.
     */
    default Optional<Stateful> essentials() {
        return Optional.empty();
    }

    /** Returns current points of the target's own density, at which a resumed run checks that it is still the same. */
    default List<Point> points() {
        return List.of();
    }

    /** Returns whether the state is whole and can be saved, now that the run has ended early or, if so told, failed. */
    default boolean intact(boolean failed) {
        return !failed;
    }

    /** Returns this execution with its results converted. */
    default <S extends Result> Execution<S> map(Function<? super R, S> conversion) {
        return new ConvertedExecution<>(this, conversion);
    }
}
