package dev.ergodic.core;

import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Function;

/** The life cycle that every method shares: seed, threads, progress, stopping and failure. */
final class Runner {
    private Runner() {}

    static <R extends Result> R run(Target<?> target, Function<Context, Execution<R>> method, Settings settings) {
        long seed = settings.seed.orElseGet(() -> ThreadLocalRandom.current().nextLong());
        StopSignal signal = new StopSignal(settings.timeLimit);
        try (Workers workers = new Workers(target.parallel() ? settings.threads : 1, settings.executor, signal);
                DrawSink sink = settings.sink) {
            Context context = new Context(target, settings, seed, signal, workers);
            Execution<R> execution = method.apply(context);
            if (sink != null) {
                sink.open(context.keptNames(), context.chains(), seed);
            }
            try {
                StopReason reason = drive(execution, signal, settings.listener);
                R result = execution.result(context.record(reason));
                settings.listener.accept(execution.progress().ended());
                return result;
            } catch (SamplingException failure) {
                failure.attach(execution.result(context.record(StopReason.FAILED)));
                throw failure;
            }
        }
    }

    private static StopReason drive(Execution<?> execution, StopSignal signal, Consumer<Progress> listener) {
        try {
            while (!execution.finished()) {
                signal.checkNow();
                execution.advance();
                listener.accept(execution.progress());
            }
            return StopReason.COMPLETED;
        } catch (Stopped stopped) {
            return signal.reason();
        }
    }
}
