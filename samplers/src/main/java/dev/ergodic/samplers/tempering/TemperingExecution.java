package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.Adaptation;
import dev.ergodic.core.chain.Recorder;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.Stride;
import dev.ergodic.core.internal.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Runs parallel tempering. Warm-up is a series of rounds that grow longer. Within a round the kernels tune themselves,
 * each rung pooling its chains. Between rounds the ladder changes, except after the last.
 */
final class TemperingExecution<D extends LogDensity> implements Execution<TemperedChains> {
    /** The scans after which the rounds of a default warm-up end. */
    private static final int[] ROUND_ENDS = {25, 75, 175, 375, 675};

    private static final double DEFAULT_HOTTEST = 1e-3;
    private static final int PILOT_DRAWS = 100;
    private static final double WANTED_CORRELATION = 0.6;
    private static final int MOST_SCANS_PER_DRAW = 30;
    private static final int FEWEST_ROUND_TRIPS = 5;

    private final ParallelTempering<D> settings;
    private final Context context;
    private final int dimension;
    private final List<Replicas<D>> chains = new ArrayList<>();
    private final long[] roundEnds;
    private final long warmupScans;

    private List<Adaptation> adaptations = List.of();
    private double[] ladder = {};
    private double offset;
    private int steps;
    private int scansPerDraw;
    private int round;
    private long level;
    private final Stride stride = new Stride();

    TemperingExecution(
            ParallelTempering<D> settings, Target<? extends TemperingPath<? extends D>> target, Context context) {
        this.settings = settings;
        this.context = context;
        dimension = target.dimension();
        for (int index = 0; index < context.chains(); index++) {
            chains.add(new Replicas<>(index, settings.kernel, target, context));
        }
        int usual = ROUND_ENDS[ROUND_ENDS.length - 1];
        warmupScans = context.warmup().orElse(usual);
        roundEnds = Arrays.stream(ROUND_ENDS)
                .mapToLong(end -> end * warmupScans / usual)
                .filter(end -> end > 0)
                .distinct()
                .toArray();
        steps = settings.steps.orElse(Mobility.firstGuess(settings.kernel.warmup(), dimension));
        scansPerDraw = settings.scansPerDraw.orElse(1);
        referenceDefect()
                .ifPresent(defect -> Require.that(hottest() > 0, "a ladder cannot reach β = 0, since %s", defect));
    }

    @Override
    public boolean finished() {
        return started() && level >= end();
    }

    @Override
    public void advance() {
        if (!started()) {
            start();
            return;
        }
        long goal = Math.min(level + stride.begin(level - warmupScans), warmingUp() ? nextMeeting() : end());
        IntConsumer run = index -> chains.get(index).runTo(goal, steps, adaptations, this::drawIsDue);
        if (Replicas.rungsInParallel(context)) {
            IntStream.range(0, chains.size()).forEach(run);
        } else {
            context.parallel(chains.size(), run);
        }
        stride.finish(goal - level, context.pace());
        level = goal;
        if (warmingUp()) {
            meet();
        }
    }

    @Override
    public Progress progress() {
        long divergences =
                chains.stream().mapToLong(chain -> chain.recorder.divergences()).sum();
        return Progress.of(warmingUp() ? "warm-up" : "sampling", (double) level / end(), divergences);
    }

    @Override
    public TemperedChains result(RunRecord run) {
        List<Problem> problems = new ArrayList<>(settings.kernel.caveats());
        boolean sampling = started() && !warmingUp();
        long roundTrips =
                sampling ? swaps().stream().mapToLong(Swaps::roundTrips).sum() : 0;
        if (sampling) {
            problems.addAll(problemsOfRungs());
            problems.addAll(problemsOfRoundTrips(roundTrips));
        } else {
            problems.add(Problem.failure("The run stopped during warm-up, so it has no draws.", "Give it more time."));
        }
        List<Recorder> recorders = chains.stream().map(chain -> chain.recorder).toList();
        Optional<String> noEvidence = referenceDefect()
                .or(() -> hottest() == 0 ? Optional.empty() : Optional.of("the ladder does not reach β = 0"));
        return new TemperedChains(
                Recorder.join(recorders, context, problems, (int) Math.min(level, warmupScans), run),
                ladder,
                started() ? Swaps.rates(swaps()) : new double[0],
                roundTrips,
                Bridges.estimate(chains.stream().map(chain -> chain.bridges).toList()),
                noEvidence.orElse(null));
    }

    @Override
    public List<Problem> caveats() {
        return settings.kernel.caveats();
    }

    @Override
    public void persist(Archive archive) {
        ladder = archive.carryAnyLength(ladder);
        offset = archive.carry(offset);
        steps = archive.carry(steps);
        scansPerDraw = archive.carry(scansPerDraw);
        round = archive.carry(round);
        level = archive.carry(level);
        chains.forEach(chain -> chain.persist(archive));
        if (archive.restoring()) {
            prepareAdaptations();
        }
        adaptations.forEach(adaptation -> adaptation.persist(archive));
        // A new adaptation resets the phase of its chains, so that is carried after it.
        for (Replicas<D> chain : chains) {
            chain.rungs.forEach(rung -> rung.chain.tuning().persist(archive));
        }
    }

    private void start() {
        context.parallel(chains.size(), index -> chains.get(index).start());
        offset = hottest() == 0 ? Ladders.onset(chains.getFirst().sampleReference(PILOT_DRAWS)) : 0;
        ladder = settings.ladder.length > 0 ? settings.ladder : Ladders.first(hottest(), offset, settings.rungs);
        beginRound();
    }

    private void beginRound() {
        chains.forEach(chain -> chain.climb(ladder));
        prepareAdaptations();
    }

    private void prepareAdaptations() {
        adaptations = IntStream.range(0, warmingUp() ? ladder.length : 0)
                .mapToObj(k -> new Adaptation(
                        settings.kernel.warmup(),
                        chains.stream().map(chain -> chain.rungs.get(k).chain).toList(),
                        OptionalInt.of(Math.toIntExact((roundEnds[round] - roundStart()) * steps))))
                .toList();
    }

    /** Every rung has the same schedule, in steps. They meet at the end of the scan in which a meeting falls due. */
    private long nextMeeting() {
        return roundStart() + Math.ceilDiv(adaptations.getFirst().nextMeeting(), steps);
    }

    private void meet() {
        while (!adaptations.getFirst().finished() && level >= nextMeeting()) {
            adaptations.forEach(Adaptation::meet);
        }
        if (level < roundEnds[round]) {
            return;
        }
        round++;
        if (warmingUp()) {
            double decay = Mobility.typical(chains.stream()
                    .flatMapToDouble(chain -> IntStream.range(0, ladder.length)
                            .mapToDouble(k -> chain.rungs.get(k).mobility.decay(ladder[k], dimension))));
            steps = settings.steps.orElse(Mobility.steps(steps, decay, WANTED_CORRELATION));
            if (settings.ladder.length == 0) {
                ladder = tunedLadder();
            }
        } else {
            // A round trip ends every 2 + 2·Σ r/(1 − r) scans at best (Syed et al. 2022): aim at one in three draws.
            double delay = Arrays.stream(Swaps.rates(swaps()))
                    .map(rate -> (1 - rate) / rate)
                    .sum();
            scansPerDraw =
                    settings.scansPerDraw.orElse((int) Math.min(MOST_SCANS_PER_DRAW, Math.ceil((2 + 2 * delay) / 3)));
        }
        beginRound();
    }

    /** Small powers of a heavy tail are improper, and no state comes back from them, so such rungs are given up. */
    private double[] tunedLadder() {
        int dropped = hottest() > 0 && settings.hottest.isEmpty()
                ? Math.min(
                        ladder.length - 2,
                        chains.stream().mapToInt(Replicas::runaways).max().orElseThrow())
                : 0;
        return Ladders.tuned(
                Arrays.copyOfRange(ladder, dropped, ladder.length),
                Arrays.copyOfRange(Swaps.avoidableRejections(swaps()), dropped, ladder.length - 1),
                offset,
                settings.rungs);
    }

    /** The recorders see only the last step before each draw, on the coldest rung. */
    private List<Problem> problemsOfRungs() {
        Tally unrecorded = new Tally();
        long divergences = 0;
        long nans = 0;
        for (Replicas<D> chain : chains) {
            chain.rungs.forEach(rung -> unrecorded.add(rung.tally));
            divergences += chain.coldest().tally.divergences();
            nans += chain.rungs.getFirst().nansOfDraws();
        }
        List<Problem> problems = new ArrayList<>(unrecorded.problems());
        problems.addAll(Watch.nanProblems(nans));
        if (divergences > 0) {
            problems.add(Problem.failure(
                    divergences + " steps between draws diverged at β = 1, so part of the target may have been missed.",
                    "Raise the kernel's targetAcceptance, or reparameterise."));
        }
        return problems;
    }

    private List<Problem> problemsOfRoundTrips(long roundTrips) {
        if (roundTrips >= (long) FEWEST_ROUND_TRIPS * chains.size()) {
            return List.of();
        }
        return List.of(Problem.failure(
                "Only " + roundTrips + " round trips crossed the ladder, so modes may be missing or wrongly weighted.",
                "Take more draws, and add rungs where swapRates() is low."
                        + (hottest() > 0
                                ? " Heavy tails make hot rungs improper: give the density a reference."
                                : "")));
    }

    private boolean drawIsDue(long scan) {
        return (scan - warmupScans + 1) % scansPerDraw == 0;
    }

    private List<Swaps> swaps() {
        return chains.stream().map(chain -> chain.swaps).toList();
    }

    private Optional<String> referenceDefect() {
        return chains.getFirst().referenceDefect();
    }

    private double hottest() {
        return settings.ladder.length > 0
                ? settings.ladder[0]
                : settings.hottest.orElse(referenceDefect().isPresent() ? DEFAULT_HOTTEST : 0);
    }

    private boolean started() {
        return ladder.length > 0;
    }

    private boolean warmingUp() {
        return round < roundEnds.length;
    }

    private long roundStart() {
        return round == 0 ? 0 : roundEnds[round - 1];
    }

    private long end() {
        return warmupScans + chains.getFirst().recorder.stepsWanted() * scansPerDraw;
    }
}
