package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Chain;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.internal.Tally;

/** Makes a fixed share of the particles of each stage. It can be stopped between any two steps, and go on. */
final class Mover<D extends LogDensity> implements Stateful {
    final WatchedPath<D> path;
    final Tally tally = new Tally();
    Mobility mobility = new Mobility();
    long nansOfDraws;

    private final int index;
    private final int movers;
    private final MarkovSampler<? super D> sampler;
    private Chain chain;
    /** The chain of the cloud that is being made, the particles that it has so far, and the steps to the next. */
    private int current;

    private int particlesMade;
    private int stepsMade;
    private boolean moved;

    /**
     * What a stage is to do.
     *
     * @param ancestors for each chain of {@code to}, where in {@code from} it starts
     * @param keepsAncestors whether a chain's first particle is its ancestor, unmoved
     */
    record Task(int stage, Cloud from, Cloud to, int[] ancestors, boolean keepsAncestors, int steps) {}

    Mover(int index, int movers, MarkovSampler<? super D> sampler, WatchedPath<D> path, Tuning tuning) {
        this.index = index;
        this.movers = movers;
        this.sampler = sampler;
        this.path = path;
        chain = path.chain(index, sampler, 0, tuning);
    }

    /**
     * Prepares to fill a cloud, and returns the kernel that will.
     *
     * @param redraws how many {@link Redraws} take the place of a step of the sampler, if any do
     */
    Kernel begin(Cloud cloud, Tuning tuning, int redraws) {
        Tuning own = new Tuning(tuning.stepSize(), tuning.metric());
        Kernel kernel = redraws > 0
                ? new Redraws(path, own.metric().dimension(), cloud.beta, redraws)
                : sampler.kernel(path.at(cloud.beta), own);
        chain = new Chain(index, kernel, own, path.watch);
        current = firstChain(index, cloud);
        mobility = new Mobility();
        return kernel;
    }

    boolean done(Cloud cloud) {
        return current == firstChain(index + 1, cloud);
    }

    /** Works until it is done, or the time is up. Stage 0 draws from the reference. */
    void work(Task task, long deadline) {
        try {
            while (!done(task.to())) {
                int particle = task.to().startOf(current) + particlesMade;
                if (task.stage() == 0) {
                    draw(task.to(), particle);
                } else {
                    move(task, particle);
                }
                particlesMade++;
                if (particle + 1 == task.to().startOf(current + 1)) {
                    current++;
                    particlesMade = 0;
                    if (System.nanoTime() - deadline >= 0) {
                        return;
                    }
                }
            }
        } catch (RuntimeException failure) {
            throw path.watch.failure(
                    failure, current, task.stage(), chain.point().position());
        }
    }

    @Override
    public void persist(Archive archive) {
        chain.persist(archive);
        tally.persist(archive);
        mobility.persist(archive);
        nansOfDraws = archive.carry(nansOfDraws);
        current = archive.carry(current);
        particlesMade = archive.carry(particlesMade);
        stepsMade = archive.carry(stepsMade);
        moved = archive.carry(moved);
    }

    /** Carries the ancestors of this mover's chains, which are all that it reads of the cloud that they come from. */
    void carryAncestors(Task task, Archive archive) {
        for (int each = current; each < firstChain(index + 1, task.to()) && task.stage() > 0; each++) {
            task.ancestors()[each] = archive.carry(task.ancestors()[each]);
            task.from().carryParticle(task.ancestors()[each], archive);
        }
    }

    /** Carries the particles of this stage that the mover has made. */
    void carryParticles(Cloud cloud, Archive archive) {
        int end = cloud.startOf(current) + particlesMade;
        for (int particle = cloud.startOf(firstChain(index, cloud)); particle < end; particle++) {
            cloud.carryParticle(particle, archive);
        }
    }

    private void draw(Cloud cloud, int particle) {
        path.watch.forgetNans();
        path.random.rekey(particle, 0);
        cloud.logLikelihoods[particle] = path.drawReference(cloud.positions[particle]);
        nansOfDraws += path.watch.nans();
    }

    private void move(Task task, int particle) {
        boolean first = particlesMade == 0;
        int ancestor = task.ancestors()[current];
        double before = first ? task.from().logLikelihoods[ancestor] : task.to().logLikelihoods[particle - 1];
        if (first && stepsMade == 0) {
            chain.point().moveTo(task.from().positions[ancestor]);
        }
        boolean stays = (first && task.keepsAncestors()) || before == Double.NEGATIVE_INFINITY;
        for (; !stays && stepsMade < task.steps(); stepsMade++) {
            chain.step(path.random.rekey(particle, ((long) task.stage() << Integer.SIZE) + stepsMade), task.stage());
            moved = moved || chain.moved();
            tally.count(chain);
        }
        double after = moved ? path.logLikelihood(chain.point().position()) : before;
        if (!stays) {
            mobility.add(before, after);
        }
        Vectors.copy(chain.point().position(), task.to().positions[particle]);
        task.to().logLikelihoods[particle] = after;
        stepsMade = 0;
        moved = false;
    }

    private int firstChain(int mover, Cloud cloud) {
        return (int) ((long) mover * cloud.chains / movers);
    }
}
