package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.diagnostics.LogWeights;

/**
 * Adds up the stages' factors of the evidence, with their error.
 *
 * <p>A particle's part in a stage's relative error is the change in its normalised weight. If the kernel mixes, the
 * chains of all stages are independent, and their squared totals add up to the variance (Dau and Chopin 2022). Where it
 * does not, as between modes, errors are inherited, and totals by family over all stages capture that (Chan and Lai
 * 2013). The larger of the two is reported.
 */
final class StageEvidence implements Stateful {
    private final double[] familyErrors;
    private double logEvidence;
    private double chainVariance;

    StageEvidence(int particles) {
        familyErrors = new double[particles];
    }

    /** Counts the reweighting of a cloud, and normalises the new log weights in place. */
    void add(Cloud cloud, double[] logWeights) {
        double logFactor = LogWeights.logSum(logWeights);
        logEvidence += logFactor;
        for (int chain = 0; chain < cloud.chains; chain++) {
            double error = 0;
            for (int i = cloud.startOf(chain); i < cloud.startOf(chain + 1); i++) {
                logWeights[i] -= logFactor;
                error += Math.exp(logWeights[i]) - Math.exp(cloud.logWeights[i]);
            }
            familyErrors[cloud.families[cloud.startOf(chain)]] += error;
            chainVariance += error * error * cloud.chains / (cloud.chains - 1);
        }
    }

    WeightedDraws.Evidence estimate() {
        double variance = Math.max(chainVariance, Vectors.dot(familyErrors, familyErrors));
        return WeightedDraws.Evidence.of(logEvidence, Math.sqrt(variance));
    }

    @Override
    public void persist(Archive archive) {
        archive.carry(familyErrors);
        logEvidence = archive.carry(logEvidence);
        chainVariance = archive.carry(chainVariance);
    }
}
