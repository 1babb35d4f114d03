package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Point;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Picks one of a stream of states by exp(−H) times its squared distance from the start. Running sums give the total of
 * those weights about any point, so the states need not be stored.
 */
final class DistantPick {
    private final Point point;
    private final double[] pickedOffset;
    private final double[] offsetSum;
    private double pickedEnergy;
    /** Weights are relative to the lowest energy so far, so that none overflows. */
    private double lowestEnergy;

    private double weightSum;
    private double squareSum;

    DistantPick(int dimension) {
        pickedOffset = new double[dimension];
        offsetSum = new double[dimension];
        point = new Point(pickedOffset);
    }

    void start(double energy) {
        lowestEnergy = energy;
        weightSum = 1;
        squareSum = 0;
        Arrays.fill(offsetSum, 0);
    }

    void offer(PhasePoint state, double[] offset, double energy, UniformRandomProvider random) {
        double weight = 1;
        if (energy < lowestEnergy) {
            double rescale = Math.exp(energy - lowestEnergy);
            lowestEnergy = energy;
            weightSum *= rescale;
            squareSum *= rescale;
            Vectors.addScaled(offsetSum, rescale - 1, offsetSum);
        } else {
            weight = Math.exp(lowestEnergy - energy);
        }
        double square = weight * Vectors.dot(offset, offset);
        weightSum += weight;
        squareSum += square;
        Vectors.addScaled(offsetSum, weight, offset);
        if (random.nextDouble() * squareSum < square) {
            state.storeIn(point);
            Vectors.copy(offset, pickedOffset);
            pickedEnergy = energy;
        }
    }

    /** Returns the total weight about the start over that about the pick, capped at 1, or 0 if there is no pick. */
    double chanceOfAccepting() {
        if (!(squareSum > 0)) {
            return 0;
        }
        double aboutPick = squareSum
                - 2 * Vectors.dot(pickedOffset, offsetSum)
                + weightSum * Vectors.dot(pickedOffset, pickedOffset);
        return aboutPick <= squareSum ? 1 : squareSum / aboutPick;
    }

    Point point() {
        return point;
    }

    double energy() {
        return pickedEnergy;
    }
}
