package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** One chain over states. It holds the current and the kept states, and shows their tracked numbers as the point. */
final class StateKernel<S> implements Kernel {
    private final StateSpace<S> space;
    private final StateMetropolis.Move<S> move;
    private final ToDoubleBiFunction<? super S, ? super S> hastings;
    private final Tuning tuning;
    private final Watch watch;
    private final int thin;
    private final boolean keepsStates;
    private final List<ToDoubleFunction<? super S>> projections;
    private final double[] numbers;
    /** The watch counts NaN only at a finite position, and tracked numbers need not be finite. */
    private final double[] nowhere = new double[0];

    private final List<S> kept = new ArrayList<>();
    private final StateLog<S> log;
    private @Nullable S state;
    /** The state's log density. The point forgets its copy when a later release takes a checkpoint over. */
    private double here;

    private int stepsSinceDraw;

    StateKernel(
            int chain,
            StateSpace<S> space,
            StateMetropolis.Move<S> move,
            ToDoubleBiFunction<? super S, ? super S> hastings,
            Tuning tuning,
            Watch watch,
            Context context) {
        this.space = space;
        this.move = move;
        this.hastings = hastings;
        this.tuning = tuning;
        this.watch = watch;
        thin = context.thin();
        log = new StateLog<>("states/" + chain, kept);
        keepsStates = !context.discardsDraws();
        projections = List.copyOf(space.projections().values());
        numbers = new double[projections.size()];
    }

    List<S> kept() {
        return kept;
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        S current = state == null ? start(point, random) : state;
        S proposed = Objects.requireNonNull(move.propose(current, random), "the proposed state is null");
        ToDoubleBiFunction<? super S, ? super S> ratio = space.weights().logRatio();
        double there = logDensity(proposed);
        double logRatio = ratio == null
                ? there - here
                : DensityRatio.count(watch, ratio.applyAsDouble(proposed, current), nowhere);
        @SuppressWarnings("ReferenceEquality") // Only the very same object can have been changed in place.
        boolean sameObject = proposed == current;
        if (sameObject) {
            requireUnchanged(current, logRatio, point);
        }
        double term = logRatio == Double.NEGATIVE_INFINITY ? 0 : hastings.applyAsDouble(current, proposed);
        if (Metropolis.accept(logRatio, term, random, stats)) {
            current = proposed;
            point.moveTo(project(current), there);
            here = there;
        }
        state = current;
        if (keepsStates && tuning.phase() == Tuning.Phase.SAMPLING && ++stepsSinceDraw == thin) {
            kept.add(current);
            stepsSinceDraw = 0;
        }
    }

    @Override
    public void persist(Archive archive) {
        StateCodec<S> codec = space.requireCodec();
        stepsSinceDraw = archive.carry(stepsSinceDraw);
        here = archive.carry(here);
        if (archive.carry(state != null)) {
            state = carry(archive, codec, state);
        }
        log.persist(archive, codec);
    }

    private S carry(Archive archive, StateCodec<S> codec, @Nullable S saved) {
        if (archive.restoring()) {
            return codec.decode(archive.carry(new byte[0]));
        }
        archive.carry(codec.encode(Objects.requireNonNull(saved)));
        return saved;
    }

    private S start(Point point, UniformRandomProvider random) {
        S start = space.drawStart(random);
        ToDoubleBiFunction<? super S, ? super S> ratio = space.weights().logRatio();
        double logDensity = logDensity(start);
        boolean possible =
                ratio == null ? Double.isFinite(logDensity) : DensityRatio.isUnity(ratio.applyAsDouble(start, start));
        Require.that(possible, "the start %s is outside the support", start);
        point.moveTo(project(start), logDensity);
        here = logDensity;
        return start;
    }

    /** Returns NaN if only ratios are known. */
    private double logDensity(S candidate) {
        ToDoubleFunction<? super S> density = space.weights().logDensity();
        return density == null ? Double.NaN : watch.countDensity(density.applyAsDouble(candidate), nowhere);
    }

    private double[] project(S candidate) {
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = projections.get(i).applyAsDouble(candidate);
        }
        return numbers;
    }

    /** A state that is changed in place cannot be taken back on rejection, and would overwrite all that were kept. */
    private void requireUnchanged(S current, double logRatio, Point point) {
        if (!DensityRatio.isUnity(logRatio) || !Arrays.equals(project(current), point.position())) {
            throw new IllegalStateException("the proposal changed the current state in place: change a copy of it");
        }
    }
}
