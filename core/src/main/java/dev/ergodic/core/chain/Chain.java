package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Watch;
import dev.ergodic.core.internal.Stopped;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/** One chain: a point, the kernel that moves it and that kernel's tuning. A step happens wholly or not at all. */
public final class Chain implements Stateful {
    private final int index;
    private final Point point;
    private final Point before;
    private final Tuning tuning;
    private final Watch watch;
    private final Stats stats = new Stats();
    private Kernel kernel;
    private long nans;

    /** Creates a chain at the origin. The kernel must read this tuning and evaluate under this watch. */
    public Chain(int index, Kernel kernel, Tuning tuning, Watch watch) {
        this.index = index;
        this.kernel = kernel;
        this.tuning = tuning;
        this.watch = watch;
        point = new Point(new double[tuning.metric().dimension()]);
        before = new Point(point.position());
    }

    /**
     * Makes one step. If the run is stopped meanwhile, the point is put back.
     *
     * @throws SamplingException if the kernel or the density throws
     */
    public void step(UniformRandomProvider random, long iteration) {
        watch.checkStop();
        watch.forgetNans();
        before.moveTo(point);
        stats.clear();
        try {
            kernel.step(point, random, stats);
        } catch (Stopped stopped) {
            point.moveTo(before);
            throw stopped;
        } catch (RuntimeException failure) {
            point.moveTo(before);
            throw watch.failure(failure, index, iteration, point.position());
        }
        nans = watch.nans();
        watch.observer().stepped(before.position(), point.position(), stats);
    }

    /** Changes the kernel, for one on another density. */
    public void replaceKernel(Kernel replacement) {
        kernel = replacement;
        point.forget();
    }

    Kernel kernel() {
        return kernel;
    }

    /** Returns where the chain is. */
    public Point point() {
        return point;
    }

    /** Returns the kernel's tuning. */
    public Tuning tuning() {
        return tuning;
    }

    /** Returns the watch on the chain's density. */
    public Watch watch() {
        return watch;
    }

    /** Returns what the last step reported. */
    public Stats stats() {
        return stats;
    }

    double[] previousPosition() {
        return before.position();
    }

    /** Returns whether the last step changed the position. */
    public boolean moved() {
        return !Arrays.equals(point.position(), before.position());
    }

    /** Returns how many log densities were NaN in the last step. */
    public long nans() {
        return nans;
    }

    @Override
    public void persist(Archive archive) {
        point.persist(archive);
        tuning.persist(archive);
        watch.persist(archive);
        kernel.persist(archive);
        // A run may stop between a step and its being recorded, as when other rungs have yet to move.
        stats.persist(archive);
        nans = archive.carry(nans);
    }
}
