package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.chain.Adaptation;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Recorder;
import dev.ergodic.core.chain.Tuning;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/** One chain of parallel tempering: a state on every rung of the ladder. */
final class Replicas<D extends LogDensity> implements Stateful {
    /** In widths of the target. Even with exponential tails, the hottest rung is only some thousands wide. */
    private static final double RUNAWAY = 1e6;

    final Recorder recorder;
    List<Rung<D>> rungs = List.of();
    Swaps swaps;
    Bridges bridges;

    private final int index;
    private final MarkovSampler<D> sampler;
    private final Target<? extends TemperingPath<? extends D>> target;
    private final Context context;
    private final TemperingPath<? extends D> evaluator;
    private final boolean rungsInParallel;
    /** One for each rung there has ever been, since their watches hold counts. */
    private final List<WatchedPath<D>> paths = new ArrayList<>();

    private final KeyedRandom random;
    private double[] ladder = {1};
    private double[] logLikelihoods = {};
    private long scan;

    Replicas(
            int index, MarkovSampler<D> sampler, Target<? extends TemperingPath<? extends D>> target, Context context) {
        this.index = index;
        this.sampler = sampler;
        this.target = target;
        this.context = context;
        evaluator = target.evaluator();
        rungsInParallel = rungsInParallel(context);
        recorder = new Recorder(index, context);
        random = context.newRandom();
        swaps = new Swaps(ladder);
        bridges = new Bridges(ladder, context.chains());
    }

    /** Whole chains need not wait for each other after every scan, so rungs are shared out only if threads are left. */
    static boolean rungsInParallel(Context context) {
        return context.threads() >= 2 * context.chains();
    }

    Optional<String> referenceDefect() {
        return evaluator.referenceDefect();
    }

    /** Finds this chain's start, as a ladder with the one rung β = 1. */
    void start() {
        if (rungs.isEmpty()) {
            WatchedPath<D> path = path(0);
            try {
                double[] start =
                        context.findStart(index, path.at(1), sampler.warmup().usesGradient());
                double logLikelihood = path.logLikelihood(start);
                rungs = List.of(rung(0, 1, sampler.warmup().initialTuning(start.length)));
                rungs.getFirst().place(start, logLikelihood);
            } catch (RuntimeException failure) {
                throw path.watch.failure(failure, index, 0, new double[target.dimension()]);
            }
        }
    }

    /** Returns the log likelihoods of some draws from the reference. */
    double[] sampleReference(int count) {
        WatchedPath<D> path = path(0);
        double[] x = new double[target.dimension()];
        path.random.rekey(stream(-1), -1);
        try {
            return IntStream.range(0, count)
                    .mapToDouble(_ -> path.drawReference(x))
                    .toArray();
        } catch (RuntimeException failure) {
            throw path.watch.failure(failure, index, 0, x);
        }
    }

    /** Moves to a ladder, on which each rung takes over the state and tuning of the nearest old one, and counts anew. */
    void climb(double[] next) {
        if (Arrays.equals(next, ladder)) {
            List<Rung<D>> kept = new ArrayList<>();
            rungs.forEach(rung -> kept.add(rung.withFreshCounts()));
            rungs = kept;
        } else {
            List<Rung<D>> heirs = new ArrayList<>();
            for (int k = 0; k < next.length; k++) {
                int nearest = nearestRung(next[k]);
                Rung<D> old = rungs.get(nearest);
                Tuning tuning = old.chain.tuning();
                // Without a proper reference to rein it in, a hot rung is wider by 1/√β.
                boolean widens = referenceDefect().isPresent()
                        && sampler.warmup().learner().isEmpty();
                double stepSize = tuning.stepSize() * (widens ? Math.sqrt(ladder[nearest] / next[k]) : 1);
                heirs.add(rung(k, next[k], new Tuning(stepSize, tuning.metric())));
                heirs.get(k).place(old.chain.point().position(), old.logLikelihood);
            }
            rungs = heirs;
        }
        countAfresh(next);
    }

    /**
     * Makes scans until there have been {@code goal}.
     *
     * @param adaptations one for each rung, or none after warm-up
     * @param drawIsDue whether the recorder is to see a scan
     */
    void runTo(long goal, int steps, List<Adaptation> adaptations, LongPredicate drawIsDue) {
        for (; scan < goal; scan++) {
            boolean recorded = adaptations.isEmpty() && drawIsDue.test(scan);
            if (rungsInParallel) {
                context.parallel(rungs.size(), k -> move(k, steps, adaptations, recorded));
            } else {
                for (int k = 0; k < rungs.size(); k++) {
                    move(k, steps, adaptations, recorded);
                }
            }
            for (int k = 0; k < rungs.size(); k++) {
                logLikelihoods[k] = rungs.get(k).logLikelihood;
                rungs.get(k).endScan();
            }
            if (recorded) {
                recorder.record(coldest().chain);
            }
            if (adaptations.isEmpty() && ladder[0] == 0) {
                bridges.add(logLikelihoods);
            }
            if (context.observer().active()) {
                show(context.observer(), recorded, !adaptations.isEmpty());
            }
            swaps.propose(rungs, logLikelihoods, random.rekey(stream(-1), scan));
        }
    }

    private void show(RunObserver observer, boolean recorded, boolean warmup) {
        observer.populated(
                rungs.stream().map(rung -> rung.chain.point().position()).toArray(double[][]::new), null);
        if (recorded) {
            observer.drew(coldest().chain.point().position(), 0);
        }
        observer.iterated(warmup);
    }

    /** Returns how many rungs, from the hottest, it takes to include all whose state has run off towards infinity. */
    int runaways() {
        double[] home = coldest().chain.point().position();
        Metric metric = coldest().chain.tuning().metric();
        for (int k = rungs.size() - 2; k >= 0; k--) {
            double[] x = rungs.get(k).chain.point().position();
            if (IntStream.range(0, x.length).anyMatch(i -> Math.abs(x[i] - home[i]) > RUNAWAY * metric.scale(i))) {
                return k + 1;
            }
        }
        return 0;
    }

    Rung<D> coldest() {
        return rungs.getLast();
    }

    @Override
    public void persist(Archive archive) {
        scan = archive.carry(scan);
        double[] carried = archive.carryAnyLength(ladder);
        int rungCount = archive.carry(rungs.size());
        if (archive.restoring()) {
            rungs = IntStream.range(0, rungCount)
                    .mapToObj(k -> rung(k, carried[k], sampler.warmup().initialTuning(target.dimension())))
                    .toList();
            countAfresh(carried);
        }
        int pathCount = archive.carry(paths.size());
        for (int k = 0; k < pathCount; k++) {
            path(k).watch.persist(archive);
        }
        rungs.forEach(rung -> rung.persist(archive));
        swaps.persist(archive);
        bridges.persist(archive);
        recorder.persist(archive);
    }

    private void move(int k, int steps, List<Adaptation> adaptations, boolean recorded) {
        rungs.get(k)
                .move(
                        index,
                        scan,
                        steps,
                        adaptations.isEmpty() ? null : adaptations.get(k),
                        recorded && k == rungs.size() - 1);
    }

    private void countAfresh(double[] next) {
        ladder = next;
        logLikelihoods = new double[next.length];
        swaps = new Swaps(next);
        bridges = new Bridges(next, context.chains());
    }

    /** The reference's rung has no tuning, and its state may have no likelihood, so it has no heir. */
    private int nearestRung(double beta) {
        int nearest = ladder[0] == 0 ? 1 : 0;
        while (nearest < ladder.length - 1 && Math.sqrt(ladder[nearest]) * Math.sqrt(ladder[nearest + 1]) < beta) {
            nearest++;
        }
        return nearest;
    }

    private Rung<D> rung(int k, double beta, Tuning tuning) {
        return new Rung<>(path(k), path(k).chain(index, sampler, beta, tuning), stream(k), beta);
    }

    private WatchedPath<D> path(int k) {
        while (paths.size() <= k) {
            paths.add(new WatchedPath<>(rungsInParallel ? target.evaluator() : evaluator, target.dimension(), context));
        }
        return paths.get(k);
    }

    /** Rung −1 stands for the swaps. */
    private long stream(int rung) {
        return ((long) index << Integer.SIZE) + rung + 1;
    }
}
