package dev.ergodic.integration;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.Progress;
import dev.ergodic.core.Result;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import java.util.ArrayDeque;
import java.util.Deque;

/** Runs a sampler, but every few pieces saves it and goes on in a fresh execution, as a checkpoint would. */
record Interrupted<T, R extends Result>(Sampler<T, R> sampler) implements Sampler<T, R> {
    private record Tape(Deque<Object> items, boolean restoring) implements Archive {
        @Override
        public long carry(long value) {
            return (Long) pass(value);
        }

        @Override
        public byte[] carry(byte[] bytes) {
            return (byte[]) pass(bytes);
        }

        private Object pass(Object item) {
            if (restoring) {
                return items.remove();
            }
            items.add(item);
            return item;
        }
    }

    @Override
    public Execution<R> start(Target<? extends T> target, Context context) {
        return new Execution<>() {
            private Execution<R> current = sampler.start(target, context);
            private int pieces;

            @Override
            public void advance() {
                current.advance();
                if (++pieces % 3 == 0) {
                    Deque<Object> items = new ArrayDeque<>();
                    current.persist(new Tape(items, false));
                    current = sampler.start(target, context);
                    current.persist(new Tape(items, true));
                }
            }

            @Override
            public boolean finished() {
                return current.finished();
            }

            @Override
            public Progress progress() {
                return current.progress();
            }

            @Override
            public R result(RunRecord run) {
                return current.result(run);
            }

            @Override
            public void persist(Archive archive) {
                current.persist(archive);
            }
        };
    }
}
