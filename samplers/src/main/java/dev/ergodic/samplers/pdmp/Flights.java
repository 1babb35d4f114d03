package dev.ergodic.samplers.pdmp;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Skeleton;
import dev.ergodic.core.Target;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import java.util.ArrayList;
import java.util.List;

/** One run of a process, seen as chains whose draws are equally spaced in time. It keeps hold of their paths. */
final class Flights<D extends GradientLogDensity> implements ChainSampler<D> {
    /** Makes the kernel that drives one flight. */
    interface Pilot<D> {
        Kernel kernel(D density, Tuning tuning, Flight flight);
    }

    private final Motion motion;
    private final Warmup warmup;
    private final List<Problem> caveats;
    private final Pilot<D> pilot;
    private final List<Flight> flights = new ArrayList<>();
    private boolean keepsPaths;

    Flights(Motion motion, Warmup warmup, List<Problem> caveats, Pilot<D> pilot) {
        this.motion = motion;
        this.warmup = warmup;
        this.caveats = caveats;
        this.pilot = pilot;
    }

    Execution<Skeleton> startSkeleton(Target<? extends D> target, Context context) {
        keepsPaths = !context.discardsDraws();
        return start(target, context)
                .map(draws ->
                        new Skeleton(draws, flights.stream().map(Flight::path).toList(), target, context));
    }

    @Override
    public Kernel kernel(D density, Tuning tuning) {
        Flight flight = new Flight(flights.size(), motion, tuning, RunObserver.of(density), keepsPaths);
        flights.add(flight);
        return pilot.kernel(density, tuning, flight);
    }

    @Override
    public Warmup warmup() {
        return warmup;
    }

    @Override
    public List<Problem> caveats() {
        return caveats;
    }
}
