package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Adaptation;
import dev.ergodic.core.chain.Chain;
import dev.ergodic.core.internal.Tally;
import org.jspecify.annotations.Nullable;

/** One chain at one β. Its move can be stopped between any two steps and taken up again. */
final class Rung<D extends LogDensity> implements Stateful {
    /** The low bits of a random key count scans, and the rest the steps within one. */
    private static final int SCAN_BITS = 40;

    final Chain chain;
    final Mobility mobility = new Mobility();
    final Tally tally = new Tally();
    double logLikelihood;

    private final WatchedPath<D> path;
    private final long stream;
    private final double beta;
    private final double[] scratch;
    private int stepsMade;
    private boolean moved;
    private boolean ready;
    private long nansOfDraws;

    Rung(WatchedPath<D> path, Chain chain, long stream, double beta) {
        this.path = path;
        this.chain = chain;
        this.stream = stream;
        this.beta = beta;
        scratch = new double[chain.point().position().length];
    }

    /**
     * Makes the move of a scan, unless it is made already.
     *
     * @param adaptation what learns from the steps of this rung's chains, or null after warm-up
     * @param recorded whether a recorder will take note of the last step
     */
    void move(int chainIndex, long scan, int steps, @Nullable Adaptation adaptation, boolean recorded) {
        if (ready) {
            return;
        }
        try {
            if (beta == 0) {
                path.watch.forgetNans();
                path.random.rekey(stream, scan);
                logLikelihood = path.drawReference(scratch);
                chain.point().moveTo(scratch);
                nansOfDraws += path.watch.nans();
            } else {
                step(chainIndex, scan, steps, adaptation, recorded);
            }
        } catch (RuntimeException failure) {
            throw path.watch.failure(failure, chainIndex, scan, chain.point().position());
        }
        ready = true;
    }

    private void step(int chainIndex, long scan, int steps, @Nullable Adaptation adaptation, boolean recorded) {
        while (stepsMade < steps) {
            chain.step(path.random.rekey(stream, scan + ((long) stepsMade << SCAN_BITS)), scan);
            stepsMade++;
            moved = moved || chain.moved();
            if (adaptation != null) {
                adaptation.observe(chainIndex);
            } else if (!recorded || stepsMade < steps) {
                tally.count(chain);
            }
        }
        double before = logLikelihood;
        logLikelihood = moved ? path.logLikelihood(chain.point().position()) : before;
        mobility.add(before, logLikelihood);
    }

    Rung<D> withFreshCounts() {
        Rung<D> fresh = new Rung<>(path, chain, stream, beta);
        fresh.logLikelihood = logLikelihood;
        return fresh;
    }

    void endScan() {
        stepsMade = 0;
        moved = false;
        ready = false;
    }

    void swapWith(Rung<D> other) {
        Vectors.copy(chain.point().position(), scratch);
        double own = logLikelihood;
        place(other.chain.point().position(), other.logLikelihood);
        other.place(scratch, own);
    }

    void place(double[] position, double logLikelihoodThere) {
        chain.point().moveTo(position);
        logLikelihood = logLikelihoodThere;
    }

    /** Returns how many draws from the reference had a NaN likelihood. */
    long nansOfDraws() {
        return nansOfDraws;
    }

    @Override
    public void persist(Archive archive) {
        chain.persist(archive);
        mobility.persist(archive);
        tally.persist(archive);
        logLikelihood = archive.carry(logLikelihood);
        stepsMade = archive.carry(stepsMade);
        moved = archive.carry(moved);
        ready = archive.carry(ready);
        nansOfDraws = archive.carry(nansOfDraws);
    }
}
