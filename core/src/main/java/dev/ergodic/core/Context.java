package dev.ergodic.core;

import dev.ergodic.core.chain.ChainEnd;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** What the runner gives a method: the user's settings, randomness, threads, starts and the means to stop. */
public interface Context {
    /** Returns the number of chains. */
    int chains();

    /** Returns the number of warm-up iterations, if the user chose one. */
    OptionalInt warmup();

    /** Returns the number of draws to keep, if the user chose one. */
    OptionalInt draws();

    /** Returns the number of draws to head for, for a method that can go on for as long as it is asked to. */
    DrawGoal drawGoal();

    /** Returns whether to keep the draws of warm-up. A method that never asks refuses the setting. */
    boolean keepsWarmup();

    /** Returns whether draws go to the sink alone. A method that never asks refuses the setting. */
    boolean discardsDraws();

    /** Returns whether the last result is being made, so that nothing need be kept for going on or for saving. */
    boolean ended();

    /** Registers, as the method starts, how to hand a sink the draws that a checkpoint gives back. */
    void whenResumed(Consumer<DrawSink> replay);

    /** Returns the number of steps for each kept draw. */
    int thin();

    /** Returns a map from positions to the variables to keep, for the use of one thread at a time. */
    Target.Reporter keptReporter();

    /** Returns the variables to keep at these positions, indexed by variable and position. */
    double[][] keptValues(List<double[]> positions);

    /** Returns the names of the variables to keep. */
    List<String> keptNames();

    /** Returns which of the kept variables are constant by construction. */
    IntPredicate keptConstants();

    /** Returns where kept draws are to be streamed, if anywhere. A method that does not ask as it starts refuses a sink. */
    Optional<DrawSink> sink();

    /** Returns the {@link #sink()} to a method without chains, which hands it every draw as one of chain 0. */
    Optional<DrawSink> sinkOfOneStream();

    /** Returns whom to show the inside of the run: {@link RunObserver#NONE}, unless somebody is watching. */
    RunObserver observer();

    /** Returns a new generator for this run's seed. Re-key it before each step; negative streams are the runner's. */
    KeyedRandom newRandom();

    /** Returns a new watch, for one chain or worker. Its counts go into the {@link RunRecord}. */
    Watch newWatch();

    /**
     * Returns where a chain starts: where the user said, or else a random place at which {@code density} is finite. With
     * {@code needsGradient} the gradient is finite too, and chain 0 checks a hand-written one.
     *
     * @param density the watched density, or null if the target has none
     * @throws SamplingException if there is no such place, or the gradient is wrong
     */
    double[] findStart(int chain, @Nullable LogDensity density, boolean needsGradient);

    /** Returns where the chains of an earlier fit ended, if this is a warm start. {@link #findStart} heeds them. */
    List<ChainEnd> warmStart();

    /** Returns how many tasks can run at once: 1 if the target is not {@link Target#parallel()}. */
    int threads();

    /** Runs tasks 0 to {@code count} − 1 on the run's threads. A failure in one stops the others and is rethrown. */
    void parallel(int count, IntConsumer task);

    /** Declares, as the method starts, the pieces of its work that could run on other machines. */
    Errands errands(IntFunction<Errand> byIndex);

    /**
     * Returns how long one {@link Execution#advance()} should take. It may steer the schedule, never the draws. At zero,
     * do the least piece of work that there is.
     */
    Duration pace();
}
