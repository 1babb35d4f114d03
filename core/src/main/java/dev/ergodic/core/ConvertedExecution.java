package dev.ergodic.core;

import dev.ergodic.core.chain.Point;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** An execution whose results are converted. It must pass on every method of {@link Execution}. */
record ConvertedExecution<R extends Result, S extends Result>(Execution<R> inner, Function<? super R, S> conversion)
        implements Execution<S> {
    @Override
    public boolean finished() {
        return inner.finished();
    }

    @Override
    public void advance() {
        inner.advance();
    }

    @Override
    public Progress progress() {
        return inner.progress();
    }

    @Override
    public S result(RunRecord run) {
        return conversion.apply(inner.result(run));
    }

    @Override
    public List<Problem> caveats() {
        return inner.caveats();
    }

    @Override
    public void persist(Archive archive) {
        inner.persist(archive);
    }

    @Override
    public Optional<Stateful> essentials() {
        return inner.essentials();
    }

    @Override
    public List<Point> points() {
        return inner.points();
    }

    @Override
    public boolean intact(boolean failed) {
        return inner.intact(failed);
    }
}
