package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Weighted particles at one β. They form chains of neighbouring indices, and families with a first ancestor. */
final class Cloud implements Stateful {
    private static final double SMALLEST_LOG_GAP = -700;
    private static final int BISECTIONS = 17;

    final double[][] positions;
    final double[] logLikelihoods;
    /** Scaled so that the weights add up to 1. */
    final double[] logWeights;
    /** For each particle, the index of the draw from the reference that it descends from. */
    final int[] families;

    int chains;
    double beta;

    /** Creates particles of equal weight at β = 0, each its own chain and family. */
    Cloud(int size, int dimension) {
        positions = new double[size][dimension];
        logLikelihoods = new double[size];
        logWeights = new double[size];
        Arrays.fill(logWeights, -Math.log(size));
        families = IntStream.range(0, size).toArray();
        chains = size;
    }

    int size() {
        return positions.length;
    }

    /** Returns the index of a chain's first particle. Lengths differ by one at most. */
    int startOf(int chain) {
        return (int) ((long) chain * size() / chains);
    }

    /** Returns the log weights at a larger β. Their sum estimates the ratio of the normalising constants. */
    double[] logWeightsAt(double next) {
        double[] reweighted = new double[size()];
        Arrays.setAll(reweighted, i -> logWeights[i] + (next - beta) * logLikelihoods[i]);
        return reweighted;
    }

    /** Returns the mean log likelihood under normalised log weights. */
    double meanLogLikelihood(double[] normalised) {
        double mean = 0;
        for (int i = 0; i < size(); i++) {
            mean += Double.isFinite(logLikelihoods[i]) ? Math.exp(normalised[i]) * logLikelihoods[i] : 0;
        }
        return mean;
    }

    /** Returns the β at which the conditional ESS (Zhou, Johansen and Aston 2016) is this share, or else 1. */
    double nextBeta(double share) {
        // No step, however small, keeps the particles without likelihood, so the share is measured among the others.
        double[] weights = new double[size()];
        Arrays.setAll(weights, i -> Double.isFinite(logLikelihoods[i]) ? Math.exp(logWeights[i]) : 0);
        double peak = IntStream.range(0, size())
                .filter(i -> weights[i] > 0)
                .mapToDouble(i -> logLikelihoods[i])
                .max()
                .orElse(0);
        if (conditionalEss(weights, peak, 1 - beta) >= share) {
            return 1;
        }
        double low = SMALLEST_LOG_GAP;
        double high = Math.log1p(-beta);
        for (int round = 0; round < BISECTIONS; round++) {
            double middle = (low + high) / 2;
            if (conditionalEss(weights, peak, Math.exp(middle)) >= share) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return Math.max(Math.nextUp(beta), beta + Math.exp(low));
    }

    @Override
    public void persist(Archive archive) {
        for (double[] position : positions) {
            archive.carry(position);
        }
        archive.carry(logLikelihoods);
        archive.carry(logWeights);
        Arrays.setAll(families, i -> archive.carry(families[i]));
        chains = archive.carry(chains);
        beta = archive.carry(beta);
    }

    void carryParticle(int particle, Archive archive) {
        archive.carry(positions[particle]);
        logLikelihoods[particle] = archive.carry(logLikelihoods[particle]);
    }

    private double conditionalEss(double[] weights, double peak, double gap) {
        double mass = 0;
        double sum = 0;
        double squares = 0;
        for (int i = 0; i < weights.length; i++) {
            if (weights[i] > 0) {
                double factor = Math.exp(gap * (logLikelihoods[i] - peak));
                mass += weights[i];
                sum += weights[i] * factor;
                squares += weights[i] * factor * factor;
            }
        }
        return sum / mass * (sum / squares);
    }
}
