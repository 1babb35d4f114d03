package dev.ergodic.samplers.ensemble;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.StepSizeTuner;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The walkers of one ensemble, and their moves. It can be stopped between any two moves, and go on. */
final class Flock implements Stateful {
    private static final int DIMENSIONS_PER_SWEEP = 3;
    /** The share of differential moves that take the whole difference, and so can land in another mode. */
    private static final double HOPS = 0.05;

    private static final double ACCEPTANCE = 0.28;
    private static final double BALL = 1e-3;
    private static final int BALL_TRIES = 200;

    final double[][] positions;
    final double[] logDensities;
    /** The accepted moves of each walker. */
    final long[] accepted;

    final Watch watch;
    long moves;
    long nans;

    private final int index;
    private final double stretchShare;
    private final Context context;
    private final LogDensity density;
    private final KeyedRandom random;
    private final Tuning tuning;
    private final StepSizeTuner tuner = new StepSizeTuner(ACCEPTANCE);
    private final int movesPerStep;
    private final Move[] moveOf;
    private double[] proposal;
    private int started;
    private int movesMade;
    private double tunedTries;
    private double tunedAccepts;

    /** A step by a multiple of the difference of two walkers, which is taken if the log density gains enough. */
    private static final class Move {
        int from;
        int to;
        double factor;
        double threshold;
        boolean tuned;
    }

    Flock(int index, int walkers, double stretchShare, LogDensity evaluator, Context context) {
        this.index = index;
        this.stretchShare = stretchShare;
        this.context = context;
        int dimension = evaluator.dimension();
        watch = context.newWatch();
        density = watch.wrap(evaluator);
        random = context.newRandom();
        positions = new double[walkers][dimension];
        logDensities = new double[walkers];
        accepted = new long[walkers];
        moveOf = Stream.generate(Move::new).limit(walkers).toArray(Move[]::new);
        proposal = new double[dimension];
        tuning = new Tuning(2.38 / Math.sqrt(2.0 * dimension), Metric.identity(dimension));
        movesPerStep = walkers * Math.ceilDiv(dimension, DIMENSIONS_PER_SWEEP);
    }

    /** Finds the starts, unless they are found already. */
    void start() {
        for (; started < positions.length; started++) {
            double[] start = context.findStart(index + started * context.chains(), density, false);
            logDensities[started] = scatter(start);
            Vectors.copy(proposal, positions[started]);
        }
    }

    void step(long step, boolean tunes) {
        while (movesMade < movesPerStep) {
            planSweep((step * movesPerStep + movesMade) / positions.length);
            finishSweep();
        }
        if (tunes) {
            tuner.update(tuning, tunedAccepts / tunedTries);
            // While the ensemble is far too small, every move is accepted, however long.
            tuning.setStepSize(Math.min(2, tuning.stepSize()));
        }
        movesMade = 0;
        tunedTries = 0;
        tunedAccepts = 0;
    }

    /**
     * Ends a round of warm-up. A walker far below the others would need ages to rejoin them, since steps along their
     * directions do not lead there, so it is put beside one of them.
     */
    void regroup(long step) {
        double[] sorted = logDensities.clone();
        Arrays.sort(sorted);
        int dimension = proposal.length;
        double cutoff = sorted[sorted.length / 2 - 1] - 20 - 6 * Math.sqrt(dimension);
        int[] sound = IntStream.range(0, sorted.length)
                .filter(w -> logDensities[w] >= cutoff)
                .toArray();
        int first = random.rekey(index, -1 - step).nextInt(sound.length);
        for (int walker = 0; walker < sorted.length; walker++) {
            if (logDensities[walker] < cutoff) {
                int host = sound[first++ % sound.length];
                Vectors.copy(positions[host], positions[walker]);
                logDensities[walker] = logDensities[host];
            }
        }
    }

    /** Ends a round of warm-up: fixes the tuning as it stands, and counts afresh. */
    void settle() {
        tuning.setStepSize(Math.min(2, tuner.settled(tuning)));
        tuner.restart();
        Arrays.fill(accepted, 0);
        moves = 0;
        nans = 0;
    }

    @Override
    public void persist(Archive archive) {
        for (double[] position : positions) {
            archive.carry(position);
        }
        archive.carry(logDensities);
        Arrays.setAll(accepted, walker -> archive.carry(accepted[walker]));
        watch.persist(archive);
        tuning.persist(archive);
        tuner.persist(archive);
        moves = archive.carry(moves);
        nans = archive.carry(nans);
        started = archive.carry(started);
        movesMade = archive.carry(movesMade);
        tunedTries = archive.carry(tunedTries);
        tunedAccepts = archive.carry(tunedAccepts);
    }

    private void finishSweep() {
        for (int walker = movesMade % positions.length; walker < positions.length; walker++) {
            watch.forgetNans();
            move(walker);
            nans += watch.nans();
            moves++;
            movesMade++;
        }
    }

    /**
     * Draws the randomness of a whole sweep, none of which depends on the positions. That is faster than
     * waiting for it in each move, behind the last one's unpredictable outcome.
     */
    private void planSweep(long sweep) {
        random.rekey(index, sweep);
        int count = positions.length;
        for (int walker = 0; walker < count; walker++) {
            Move move = moveOf[walker];
            int ahead = 1 + random.nextInt(count - 1);
            move.from = wrap(walker + ahead);
            // No probability of accepting is reported, so its exponential, a good part of a move's cost, is not needed.
            move.threshold = -Variates.exponential(random);
            double u = random.nextDouble();
            if (random.nextDouble() < stretchShare) {
                double stretch = (1 + u) * (1 + u) / 2;
                move.to = walker;
                move.tuned = false;
                move.factor = stretch - 1;
                move.threshold -= (proposal.length - 1) * Math.log(stretch);
            } else {
                int further = 1 + random.nextInt(count - 2);
                move.to = wrap(walker + further + (further >= ahead ? 1 : 0));
                move.tuned = random.nextDouble() >= HOPS;
                // Noise in the factor, unlike noise in the position, is the same in all units.
                move.factor = move.tuned ? tuning.stepSize() * (0.8 + 0.4 * u) : 1;
            }
        }
    }

    private void move(int walker) {
        Move move = moveOf[walker];
        double[] own = positions[walker];
        double[] from = positions[move.from];
        double[] to = positions[move.to];
        double[] trial = proposal;
        for (int i = 0; i < trial.length; i++) {
            trial[i] = own[i] + move.factor * (to[i] - from[i]);
        }
        double there = density.logDensity(trial);
        boolean accepts = there - logDensities[walker] > move.threshold;
        if (accepts) {
            positions[walker] = trial;
            proposal = own;
            logDensities[walker] = there;
            accepted[walker]++;
        }
        tunedTries += move.tuned ? 1 : 0;
        tunedAccepts += move.tuned && accepts ? 1 : 0;
        if (watch.observer().active()) {
            Stats stats = new Stats();
            stats.reportAcceptance(accepts ? 1 : 0);
            watch.observer().stepped(own, positions[walker], stats);
        }
    }

    private int wrap(int walker) {
        return walker < positions.length ? walker : walker - positions.length;
    }

    /** Leaves in the proposal a start that shares no coordinate with the first walker's, and returns its log density. */
    private double scatter(double[] start) {
        random.rekey(index + (long) context.chains(), started);
        for (int attempt = 0; attempt < BALL_TRIES; attempt++) {
            for (int i = 0; i < start.length; i++) {
                double size = BALL * Math.pow(0.9, attempt) * (start[i] == 0 ? 1 : Math.abs(start[i]));
                boolean shared = started > 0 && start[i] == positions[0][i];
                proposal[i] = start[i] + (shared ? size * Variates.normal(random) : 0);
            }
            double logDensity = density.logDensity(proposal);
            if (Double.isFinite(logDensity)) {
                return logDensity;
            }
        }
        throw new SamplingException(
                "The walkers cannot spread out around the start: give one well inside the support",
                index,
                0,
                start,
                null);
    }
}
