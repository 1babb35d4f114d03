package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Archive;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.chain.Incident;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import java.util.Arrays;
import java.util.OptionalInt;
import org.apache.commons.rng.UniformRandomProvider;

/** One chain's apogee to apogee transition. */
final class AapsKernel implements Kernel {
    private static final int MOST_STEPS_PER_SEGMENT = 1024;
    private static final Incident TOO_LONG = new Incident(
            "were rejected because the path had over " + MOST_STEPS_PER_SEGMENT + " steps for each segment.",
            "The step size is tiny beside the target, or the density is flat in some direction. Let the step size and"
                    + " metric be learned, or use Nuts.",
            true);

    private final Leapfrog leapfrog;
    private final Tuning tuning;
    private final OptionalInt fixedSegments;
    private final boolean reportsEnergyError;
    private final TurnScout scout;
    private final PhasePoint start;
    private final PhasePoint state;
    private final DistantPick pick;
    /** The whitened displacement of the state from the start. */
    private final double[] offset;

    private double startEnergy;
    private double lowestEnergy;
    private double highestEnergy;
    private double acceptanceSum;
    private int steps;
    private int points;

    AapsKernel(GradientLogDensity density, Tuning tuning, OptionalInt fixedSegments, boolean reportsEnergyError) {
        this.tuning = tuning;
        this.fixedSegments = fixedSegments;
        this.reportsEnergyError = reportsEnergyError;
        leapfrog = new Leapfrog(density, tuning);
        scout = new TurnScout(leapfrog, tuning);
        offset = new double[density.dimension()];
        start = new PhasePoint(offset.length);
        state = new PhasePoint(offset.length);
        pick = new DistantPick(offset.length);
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        int segments = fixedSegments.orElse((int) Math.round(scout.apogees()));
        int behind = random.nextInt(segments + 1);
        // The limit is on the whole path, which is the same from each of its points.
        int limit = MOST_STEPS_PER_SEGMENT * (segments + 1);
        leapfrog.launch(point, random, start);
        startEnergy = start.energy();
        lowestEnergy = startEnergy;
        highestEnergy = startEnergy;
        acceptanceSum = 0;
        steps = 0;
        points = 1;
        pick.start(startEnergy);
        boolean whole = follow(tuning.stepSize(), segments - behind, limit, random, stats)
                && follow(-tuning.stepSize(), behind, limit, random, stats);
        double chance = whole ? pick.chanceOfAccepting() : 0;
        boolean accepted = random.nextDouble() < chance;
        if (accepted) {
            point.moveTo(pick.point());
        }
        // A divergence loses the whole path and so counts in full, unless it is at a wall, which no step size avoids.
        boolean unstable = stats.divergent() && !state.outsideSupport();
        stats.reportAcceptance(reportsEnergyError && !unstable ? acceptanceSum / steps : chance);
        stats.reportTrajectory(steps, accepted ? pick.energy() : startEnergy);
        if (fixedSegments.isEmpty()) {
            scout.learn(point, random);
        }
    }

    /** Offers the points from the start through so many apogees and up to the next. Returns false to reject them all. */
    private boolean follow(double size, int apogees, int limit, UniformRandomProvider random, Stats stats) {
        state.copyFrom(start);
        Arrays.fill(offset, 0);
        boolean falling = size * state.slope() < 0;
        int passed = 0;
        while (true) {
            for (int i = 0; i < offset.length; i++) {
                offset[i] += size * (state.momentum[i] + size / 2 * state.whiteGradient[i]);
            }
            leapfrog.step(state, size);
            steps++;
            double energy = state.energy();
            acceptanceSum += energy <= startEnergy ? 1 : Math.exp(startEnergy - energy);
            double slope = size * state.slope();
            if (falling && slope > 0 && ++passed > apogees) {
                return true;
            }
            falling = slope < 0;
            lowestEnergy = Math.min(lowestEnergy, energy);
            highestEnergy = Math.max(highestEnergy, energy);
            if (!(highestEnergy - lowestEnergy <= Leapfrog.DIVERGENCE)) {
                stats.reportDivergence();
                return false;
            }
            if (++points > limit) {
                stats.report(TOO_LONG);
                return false;
            }
            pick.offer(state, offset, energy, random);
        }
    }

    @Override
    public void persist(Archive archive) {
        scout.persist(archive);
    }
}
