package dev.ergodic.core;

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
    public void persist(Archive archive) {
        inner.persist(archive);
    }
}
