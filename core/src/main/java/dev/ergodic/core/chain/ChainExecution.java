package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Context;
import dev.ergodic.core.Errand;
import dev.ergodic.core.Errands;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.Result;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Target;
import dev.ergodic.core.Watch;
import dev.ergodic.core.internal.Divisible;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.Stride;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Runs the chains of a {@link ChainSampler}: starts, warm-up, then draws. All chains are kept level. */
final class ChainExecution<T> implements Execution<Chains> {
    private final ChainSampler<T> sampler;
    private final Context context;
    private final List<Lane> lanes = new ArrayList<>();
    private final List<Chain> chains;
    private Adaptation adaptation;
    /** The iterations that an earlier release made before this adaptation took over. */
    private long inherited;
    /** Whether the earlier release had finished warm-up, so that this adaptation has nothing to do. */
    private boolean inheritedTuning;
    /** Whether part of the result, such as a path, lies in the kernels, so that their state cannot be done without. */
    private boolean kernelsHoldResults;
    /** The number of iterations that every chain has made. */
    private long level;

    /** The level that the piece of work under way leads to. */
    private long goal;

    private final Strays strays = new Strays();
    private final Stride stride = new Stride();
    private final Errands errands;

    ChainExecution(ChainSampler<T> sampler, Target<? extends T> target, Context context) {
        this.sampler = sampler;
        this.context = context;
        for (int index = 0; index < context.chains(); index++) {
            lanes.add(new Lane(index, target));
        }
        chains = lanes.stream().map(lane -> lane.chain).toList();
        errands = context.errands(lanes::get);
        adaptation = newAdaptation();
    }

    @Override
    public boolean finished() {
        return adaptation.finished() && level >= end();
    }

    @Override
    public void advance() {
        goal = Math.min(
                level + stride.begin(adaptation.finished() ? level - endOfWarmup() : -1),
                adaptation.finished() ? end() : inherited + adaptation.nextMeeting());
        errands.run(lanes.size());
        stride.finish(goal - level, context.pace());
        level = goal;
        if (!adaptation.finished() && level == inherited + adaptation.nextMeeting()) {
            adaptation.meet(strays);
        }
    }

    @Override
    public Progress progress() {
        long divergences = 0;
        for (Lane lane : lanes) {
            divergences += lane.recorder.divergences();
        }
        return Progress.of(adaptation.finished() ? "sampling" : "warm-up", (double) level / end(), divergences);
    }

    @Override
    public Chains result(RunRecord run) {
        List<Problem> problems = new ArrayList<>(sampler.caveats());
        problems.addAll(strays.problems());
        if (!adaptation.finished()) {
            problems.add(Problem.failure("The run stopped during warm-up, so it has no draws.", "Give it more time."));
        }
        List<Recorder> recorders = lanes.stream().map(lane -> lane.recorder).toList();
        List<ChainEnd> ends = lanes.stream()
                .filter(lane -> lane.started)
                .map(lane -> ChainEnd.of(lane.chain))
                .toList();
        return new Chains(Recorder.join(recorders, context, problems, (int) Math.min(level, endOfWarmup()), run)
                .with(ends, context.keepsWarmup() ? warmupDraws(run) : null));
    }

    private Chains warmupDraws(RunRecord run) {
        List<Recorder> recorders = lanes.stream()
                .map(lane -> Objects.requireNonNull(lane.warmupRecorder))
                .toList();
        Problem caveat = Problem.failure(
                "These are draws of warm-up, which do not follow the target.", "Use them only to see how it went.");
        return new Chains(Recorder.join(recorders, context, List.of(caveat), 0, run));
    }

    @Override
    public List<Problem> caveats() {
        return sampler.caveats();
    }

    @Override
    public void persist(Archive archive) {
        level = archive.carry(level);
        inherited = archive.carry(inherited);
        inheritedTuning = archive.carry(inheritedTuning);
        if (archive.restoring()) {
            adaptation = newAdaptation();
        }
        for (Lane lane : lanes) {
            lane.persist(archive);
        }
        adaptation.persist(archive);
        strays.persist(archive);
    }

    @Override
    public Optional<Stateful> essentials() {
        return Optional.of(new Essentials());
    }

    @Override
    public List<Point> points() {
        return lanes.stream()
                .filter(lane -> lane.evaluator instanceof LogDensity)
                .map(lane -> lane.chain.point())
                .toList();
    }

    @Override
    public boolean intact(boolean failed) {
        return lanes.stream().noneMatch(lane -> lane.torn);
    }

    @Override
    public <S extends Result> Execution<S> map(Function<? super Chains, S> conversion) {
        kernelsHoldResults = true;
        return Execution.super.map(conversion);
    }

    private Adaptation newAdaptation() {
        OptionalInt length = inheritedTuning ? OptionalInt.of(0) : context.warmup();
        return context.warmStart().isEmpty()
                ? new Adaptation(sampler.warmup(), chains, length)
                : WarmStart.prepare(sampler.warmup(), chains, context.warmStart(), length);
    }

    /** Returns the number of iterations before the first that is recorded. */
    private long endOfWarmup() {
        return inherited + adaptation.length();
    }

    private long end() {
        return endOfWarmup() + lanes.getFirst().recorder.stepsWanted();
    }

    /** What outlives a change of algorithm, in a layout that is part of the checkpoint format. An unfinished warm-up starts again, from the saved positions and tuning. */
    private final class Essentials implements Stateful {
        @Override
        public void persist(Archive archive) {
            boolean tuned = archive.carry(adaptation.finished());
            long warmupLength = archive.carry(tuned ? endOfWarmup() : level);
            level = archive.carry(level);
            if (archive.restoring()) {
                inherited = warmupLength;
                inheritedTuning = tuned;
                adaptation = newAdaptation();
            }
            lanes.forEach(lane -> lane.persistEssentials(archive));
            if (archive.restoring() && !tuned) {
                inherited =
                        lanes.stream().mapToLong(lane -> lane.iteration).max().orElseThrow();
                level = inherited;
                lanes.forEach(lane -> lane.iteration = inherited);
            }
        }
    }

    /** A chain with its own evaluator, generator and draws. */
    private final class Lane implements Stateful, Errand {
        private final int index;
        private final T evaluator;
        private final Chain chain;
        private final Recorder recorder;
        private final @Nullable Recorder warmupRecorder;
        private final KeyedRandom random = context.newRandom();
        private boolean started;
        /** Whether a step was made but not recorded, since the sink or the reporter failed. */
        private boolean torn;

        private long iteration;

        Lane(int index, Target<? extends T> target) {
            this.index = index;
            Watch watch = context.newWatch();
            Tuning tuning = sampler.warmup().initialTuning(target.dimension());
            T own = target.evaluator();
            if (own instanceof Divisible divisible && context.threads() > context.chains()) {
                divisible.useThreads(context::parallel);
            }
            evaluator = sampler.watched(own, watch);
            chain = new Chain(index, sampler.kernel(evaluator, tuning), tuning, watch);
            recorder = new Recorder(index, context);
            warmupRecorder = Recorder.ofWarmup(index, context).orElse(null);
        }

        @Override
        public void run() {
            try {
                if (!started) {
                    start();
                }
                boolean warmingUp = !adaptation.finished();
                for (; iteration < goal; iteration++) {
                    chain.step(random.rekey(index, iteration), iteration);
                    if (warmingUp) {
                        if (warmupRecorder != null) {
                            warmupRecorder.record(chain);
                        }
                        adaptation.observe(index);
                    } else {
                        recorder.record(chain);
                        context.observer().drew(chain.point().position(), 0);
                    }
                    context.observer().iterated(warmingUp);
                }
            } catch (RuntimeException failure) {
                torn = started && !(failure instanceof SamplingException);
                throw chain.watch()
                        .failure(failure, index, iteration, chain.point().position());
            }
        }

        @Override
        public void carryOrder(Archive archive) {
            goal = archive.carry(goal);
            if (archive.carry(inheritedTuning) && !inheritedTuning) {
                inheritedTuning = true;
                adaptation = newAdaptation();
            }
            carryAllButDraws(archive);
        }

        @Override
        public void carryOutcome(Archive archive) {
            try {
                carryAllButDraws(archive);
                recorders().forEach(each -> each.carryFurtherDraws(archive));
            } catch (RuntimeException failure) {
                torn = true;
                throw chain.watch()
                        .failure(failure, index, iteration, chain.point().position());
            }
        }

        private void carryAllButDraws(Archive archive) {
            started = archive.carry(started);
            iteration = archive.carry(iteration);
            chain.persist(archive);
            adaptation.persistShare(index, archive);
            recorders().forEach(each -> each.carryCounts(archive));
        }

        private List<Recorder> recorders() {
            return warmupRecorder == null ? List.of(recorder) : List.of(recorder, warmupRecorder);
        }

        private void start() {
            boolean needsGradient = sampler.warmup().usesGradient();
            LogDensity density = evaluator instanceof LogDensity known ? known : null;
            chain.point().moveTo(context.findStart(index, density, needsGradient));
            if (needsGradient && density instanceof GradientLogDensity differentiable) {
                chain.point().gradient(differentiable);
            }
            if (context.warmStart().isEmpty()) {
                adaptation.begin(index);
            }
            started = true;
        }

        @Override
        public void persist(Archive archive) {
            started = archive.carry(started);
            iteration = archive.carry(iteration);
            chain.persist(archive);
            persistDraws(archive);
        }

        void persistEssentials(Archive archive) {
            started = archive.carry(started);
            iteration = archive.carry(iteration);
            ChainEnd end = ChainEnd.of(chain).carriedBy(archive);
            if (archive.restoring()) {
                chain.point().moveTo(end.position());
                end.tune(chain.tuning());
            }
            archive.carryIfItFits(chain.watch());
            if (!archive.carryIfItFits(chain.kernel())) {
                Require.that(!kernelsHoldResults, "the kernel's state is laid out in another way");
                chain.replaceKernel(sampler.kernel(evaluator, chain.tuning()));
            }
            persistDraws(archive);
        }

        private void persistDraws(Archive archive) {
            recorders().forEach(each -> each.persist(archive));
        }
    }
}
