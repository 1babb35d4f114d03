package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * A target whose states are of any Java type, for {@link Metropolis#overStates}. Immutable: each method returns a
 * changed copy. States are kept by reference, so none may change once it is made.
 *
 * <p>The summary and the verdict concern the numbers that you {@link #track}, or else the log density.
 *
 * @param <S> the type of a state
 */
public final class StateSpace<S> implements Target<StateSpace<S>> {
    private static final String NO_START_AT =
            "startAt does not apply to states: give the start to StateSpace, or use its startingFrom";

    private final Weights<S> weights;
    private final Function<UniformRandomProvider, ? extends S> starts;
    private final Map<String, ToDoubleFunction<? super S>> tracked;
    private final @Nullable StateCodec<S> codec;
    private final boolean parallel;

    /** Exactly one of the two is given. */
    record Weights<S>(
            @Nullable ToDoubleFunction<? super S> logDensity,
            @Nullable ToDoubleBiFunction<? super S, ? super S> logRatio) {}

    private StateSpace(
            Weights<S> weights,
            Function<UniformRandomProvider, ? extends S> starts,
            Map<String, ToDoubleFunction<? super S>> tracked,
            @Nullable StateCodec<S> codec,
            boolean parallel) {
        this.weights = weights;
        this.starts = starts;
        this.tracked = tracked;
        this.codec = codec;
        this.parallel = parallel;
    }

    /** Describes a target by a state to start from and its log probability, up to a constant. */
    public static <S> StateSpace<S> of(S start, ToDoubleFunction<? super S> logDensity) {
        return of(start, new Weights<S>(Objects.requireNonNull(logDensity, "logDensity"), null));
    }

    /** Describes a target by a state to start from and the function (a, b) → p(a)/p(b). */
    public static <S> StateSpace<S> ofRatio(S start, ToDoubleBiFunction<? super S, ? super S> ratio) {
        Objects.requireNonNull(ratio, "ratio");
        return ofLogRatio(start, (S a, S b) -> DensityRatio.logOf(ratio.applyAsDouble(a, b)));
    }

    /** Describes a target by a state to start from and the function (a, b) → log p(a) − log p(b). */
    public static <S> StateSpace<S> ofLogRatio(S start, ToDoubleBiFunction<? super S, ? super S> logRatio) {
        return of(start, new Weights<S>(null, Objects.requireNonNull(logRatio, "logRatio")));
    }

    private static <S> StateSpace<S> of(S start, Weights<S> weights) {
        Objects.requireNonNull(start, "start");
        return new StateSpace<>(weights, _ -> start, Map.of(), null, false);
    }

    /** Records a number for each kept state, as a variable of the result. */
    public StateSpace<S> track(String name, ToDoubleFunction<? super S> projection) {
        Require.that(!tracked.containsKey(name), "\"%s\" is tracked twice", name);
        Map<String, ToDoubleFunction<? super S>> more = new LinkedHashMap<>(tracked);
        more.put(Objects.requireNonNull(name, "name"), Objects.requireNonNull(projection, "projection"));
        return new StateSpace<>(weights, starts, more, codec, parallel);
    }

    /** Draws each chain's start. Scattered starts let R-hat notice a chain that is trapped. */
    public StateSpace<S> startingFrom(Function<UniformRandomProvider, ? extends S> draw) {
        return new StateSpace<>(weights, Objects.requireNonNull(draw, "draw"), tracked, codec, parallel);
    }

    /** Says how to write states to a checkpoint. */
    public StateSpace<S> codec(StateCodec<S> stateCodec) {
        return new StateSpace<>(weights, starts, tracked, Objects.requireNonNull(stateCodec, "codec"), parallel);
    }

    /** Declares all these functions and the proposal thread-safe, so that chains run in parallel. */
    public StateSpace<S> shared() {
        return new StateSpace<>(weights, starts, tracked, codec, true);
    }

    @Override
    public StateSpace<S> evaluator() {
        return this;
    }

    /** Returns the number of variables: to the runner, a state's position is the numbers that are tracked. */
    @Override
    public int dimension() {
        return names().size();
    }

    @Override
    public List<String> names() {
        return List.copyOf(projections().keySet());
    }

    @Override
    public boolean parallel() {
        return parallel;
    }

    @Override
    public double[] positionOf(double[] values) {
        throw new IllegalArgumentException(NO_START_AT);
    }

    @Override
    public void place(Map<String, double[]> parameters, double[] position) {
        Require.that(parameters.isEmpty(), NO_START_AT);
    }

    Map<String, ToDoubleFunction<? super S>> projections() {
        if (!tracked.isEmpty()) {
            return tracked;
        }
        ToDoubleFunction<? super S> logDensity = weights.logDensity();
        if (logDensity == null) {
            throw new IllegalArgumentException(
                    "a state space known only as a ratio must track at least one number, to judge convergence by");
        }
        return Map.of("logDensity", logDensity);
    }

    Weights<S> weights() {
        return weights;
    }

    S drawStart(UniformRandomProvider random) {
        return Objects.requireNonNull(starts.apply(random), "the start is null");
    }

    StateCodec<S> requireCodec() {
        if (codec == null) {
            throw new IllegalStateException("a checkpoint of states needs a codec: give one to StateSpace.codec");
        }
        return codec;
    }
}
