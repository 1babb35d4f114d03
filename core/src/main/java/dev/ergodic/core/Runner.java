package dev.ergodic.core;

import dev.ergodic.core.internal.Stopped;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.core.internal.run.Checkpointer;
import dev.ergodic.core.internal.run.EssRule;
import dev.ergodic.core.internal.run.Job;
import dev.ergodic.core.internal.run.Launch;
import dev.ergodic.core.internal.run.RunContext;
import dev.ergodic.core.internal.run.Settings;
import dev.ergodic.core.internal.run.StopSignal;
import dev.ergodic.core.internal.run.Workers;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** The life cycle that every method shares: seed, threads, progress, stopping, saving and failure. It serves for one run. */
final class Runner<R extends Result> {
    private final Settings settings;
    private final StopSignal signal;
    private final Workers workers;
    private final @Nullable Checkpointer<R> checkpointer;
    private final RunContext context;
    private final Execution<R> execution;
    /** Held while the execution is in use. It is fair, so that a snapshot gets in between two pieces of work. */
    private final ReentrantLock turn = new ReentrantLock(true);

    private volatile Progress progress;
    private @Nullable R outcome;

    /** Prepares the run, and refuses one that cannot work. {@link #run()} must follow. */
    Runner(Job<?, R> job, Settings settings) {
        this.settings = settings;
        signal = new StopSignal(settings.timeLimit);
        boolean parallel = job.target().parallel() && !settings.observer.active();
        workers = new Workers(parallel ? settings.threads : 1, settings.executor, signal);
        checkpointer = settings.checkpoint == null
                ? null
                : Checkpointer.open(job, settings, settings.checkpoint, seed -> launch(job, seed));
        Launch<R> launch = checkpointer == null ? launch(job, settings.seedOrRandom()) : checkpointer.launch();
        context = launch.context();
        execution = launch.execution();
        progress = execution.progress();
    }

    /** Does the run on this thread. */
    R run() {
        signal.watchThisThread();
        turn.lock();
        try (checkpointer;
                workers) {
            return runIntoSink();
        } finally {
            turn.unlock();
        }
    }

    void cancel() {
        signal.stop(StopReason.CANCELLED);
    }

    Progress progress() {
        return progress;
    }

    R snapshot() {
        turn.lock();
        try {
            return outcome == null ? result(StopReason.RUNNING) : outcome;
        } finally {
            turn.unlock();
        }
    }

    private Launch<R> launch(Job<?, R> job, long seed) {
        RunContext fresh = new RunContext(job.target(), settings, seed, signal, workers);
        Execution<R> started = job.start(fresh);
        fresh.requireFeasible();
        return new Launch<>(fresh, started);
    }

    private R runIntoSink() {
        try (DrawSink sink = settings.sink) {
            if (sink != null) {
                sink.note(execution.caveats());
                sink.noteConstants(VariableNames.where(context.keptNames(), context.keptConstants()));
                sink.open(context.keptNames(), context.streams(), context.seed());
            }
            if (checkpointer != null) {
                checkpointer.begin(sink);
            }
            R result = drive();
            outcome = result;
            if (sink != null && result instanceof Chains chains) {
                List<Problem> found = new ArrayList<>(chains.caveats());
                found.addAll(problems(chains.stopReason(), false));
                sink.note(found);
            }
            report(execution.progress().ended());
            return result;
        } catch (SamplingException failure) {
            throw failure.attach(outcome == null ? end(StopReason.FAILED) : outcome);
        } catch (RuntimeException failure) {
            if (outcome == null) {
                throw failure;
            }
            throw new SamplingException("The sink could not be closed: " + failure, failure).attach(outcome);
        }
    }

    private R drive() {
        try {
            advanceToGoal();
            return settings.essTarget == 0 ? end(StopReason.COMPLETED) : driveToEss();
        } catch (Stopped stopped) {
            return end(signal.reason());
        }
    }

    private void advanceToGoal() {
        while (!execution.finished()) {
            signal.checkNow();
            execution.advance();
            if (checkpointer != null) {
                checkpointer.saveIfDue();
            }
            Progress latest = execution.progress();
            turn.unlock();
            try {
                report(latest);
            } finally {
                turn.lock();
            }
        }
    }

    private R driveToEss() {
        while (true) {
            Optional<R> result = endIfEnough();
            if (result.isPresent()) {
                return result.get();
            }
            advanceToGoal();
        }
    }

    private Optional<R> endIfEnough() {
        // If this is the one that is returned, its summary is ready, and the user does not pay for it again.
        R candidate = result(StopReason.ESS_REACHED);
        Summary summary = candidate instanceof Chains chains ? chains.summary(signal::checkNow) : candidate.summary();
        return EssRule.judge(summary, summary.mixed(), settings, context.drawGoal())
                .map(reason -> reason == StopReason.ESS_REACHED && checkpointer == null ? candidate : end(reason));
    }

    private R end(StopReason reason) {
        if (checkpointer != null && execution.intact(reason == StopReason.FAILED)) {
            checkpointer.save();
        }
        context.markEnded();
        R result = result(reason);
        outcome = result;
        return result;
    }

    private R result(StopReason reason) {
        return execution.result(context.record(reason, problems(reason, settings.discardDraws)));
    }

    private List<Problem> problems(StopReason reason, boolean withoutDraws) {
        List<Problem> problems = new ArrayList<>();
        if (settings.essTarget > 0 && reason != StopReason.ESS_REACHED && reason != StopReason.RUNNING) {
            problems.add(EssRule.shortfall(settings, reason));
        }
        if (withoutDraws) {
            problems.add(Problem.failure(
                    "The draws after warm-up were discarded, so they cannot be judged here; "
                            + execution.progress().divergences() + " steps diverged.",
                    "Judge what the sink received."));
        }
        if (checkpointer != null) {
            problems.addAll(checkpointer.problems());
        }
        return problems;
    }

    private void report(Progress latest) {
        progress = latest;
        if (settings.listener != null) {
            try {
                settings.listener.accept(latest);
            } catch (RuntimeException failure) {
                throw new SamplingException("The listener failed: " + failure, failure);
            }
        }
    }
}
