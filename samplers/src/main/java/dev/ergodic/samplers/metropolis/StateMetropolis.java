package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleBiFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * Metropolis–Hastings (Hastings 1970) over a {@link StateSpace}. {@link Metropolis#overStates} makes one.
 *
 * @param <S> the type of a state
 */
public final class StateMetropolis<S> implements Sampler<StateSpace<S>, StateChains<S>> {
    private final Move<S> move;
    private final ToDoubleBiFunction<? super S, ? super S> hastings;

    /** A proposal over states. */
    @FunctionalInterface
    public interface Move<S> {
        /** Returns the proposed state, drawing only from {@code random}. It must not change {@code from}. */
        S propose(S from, UniformRandomProvider random);
    }

    StateMetropolis(Move<S> move, ToDoubleBiFunction<? super S, ? super S> hastings) {
        this.move = move;
        this.hastings = hastings;
    }

    /** Corrects an asymmetric proposal q by the function (from, to) → log q(from | to) − log q(to | from). */
    public StateMetropolis<S> hastings(ToDoubleBiFunction<? super S, ? super S> term) {
        return new StateMetropolis<>(move, Objects.requireNonNull(term, "term"));
    }

    @Override
    public Execution<StateChains<S>> start(Target<? extends StateSpace<S>> target, Context context) {
        Require.that(context.warmStart().isEmpty(), "warmStart does not apply to states: use StateSpace.startingFrom");
        Kernels kernels = new Kernels(context);
        return kernels.start(target, context)
                .map(chains -> new StateChains<>(
                        chains, kernels.made.stream().map(StateKernel::kept).toList()));
    }

    /** Runs the tracked numbers as ordinary chains, whose kernels hold the states. */
    private final class Kernels implements ChainSampler<StateSpace<S>> {
        private final List<StateKernel<S>> made = new ArrayList<>();
        private final Context context;
        private @Nullable Watch latestWatch;

        Kernels(Context context) {
            this.context = context;
        }

        @Override
        public Warmup warmup() {
            return Metropolis.NO_TUNING;
        }

        @Override
        public StateSpace<S> watched(StateSpace<S> space, Watch watch) {
            latestWatch = watch;
            return space;
        }

        @Override
        public Kernel kernel(StateSpace<S> space, Tuning tuning) {
            StateKernel<S> kernel = new StateKernel<>(
                    made.size(), space, move, hastings, tuning, Objects.requireNonNull(latestWatch), context);
            made.add(kernel);
            return kernel;
        }
    }
}
