package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Vectors;
import dev.ergodic.diagnostics.LogWeights;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * One chain's sums for the evidence. The ratio of neighbouring normalising constants is the geometric bridge (Meng and
 * Wong 1996), mean exp(Δ·ℓ/2) on the hotter rung over mean exp(−Δ·ℓ/2) on the colder. Unlike a stepping stone taken in
 * either direction, it always has a finite variance, and is right where the likelihood vanishes on part of the prior.
 *
 * <p>The sums are kept in batches of scans, whose scatter gives the error. Batches double in length as the run goes on.
 */
final class Bridges implements Stateful {
    private static final int BATCHES_IN_ALL = 64;

    private final double[] ladder;
    /** Logs of sums, by batch: the numerator of each pair, then its denominator. */
    private final double[][] sums;

    private long batchLength = 1;
    private long scans;

    record Estimate(double logEvidence, double error) {}

    Bridges(double[] ladder, int chains) {
        this.ladder = ladder;
        sums = new double[2 * Math.max(1, BATCHES_IN_ALL / 2 / chains)][2 * (ladder.length - 1)];
        for (double[] batch : sums) {
            Arrays.fill(batch, Double.NEGATIVE_INFINITY);
        }
    }

    void add(double[] logLikelihoods) {
        if (scans == batchLength * sums.length) {
            mergeBatches();
        }
        double[] batch = sums[(int) (scans++ / batchLength)];
        for (int pair = 0; pair < ladder.length - 1; pair++) {
            double halfGap = (ladder[pair + 1] - ladder[pair]) / 2;
            batch[2 * pair] = LogWeights.logSum(batch[2 * pair], halfGap * logLikelihoods[pair]);
            batch[2 * pair + 1] = LogWeights.logSum(batch[2 * pair + 1], -halfGap * logLikelihoods[pair + 1]);
        }
    }

    static Estimate estimate(List<Bridges> chains) {
        List<double[]> batches = new ArrayList<>();
        for (Bridges chain : chains) {
            int used = (int) Math.ceilDiv(chain.scans, chain.batchLength);
            batches.addAll(Arrays.asList(chain.sums).subList(0, used));
        }
        if (batches.size() < 2) {
            return new Estimate(Double.NaN, Double.NaN);
        }
        double logEvidence = 0;
        double[] influences = new double[batches.size()];
        double[] column = new double[batches.size()];
        for (int j = 0; j < batches.getFirst().length; j++) {
            double total = Double.NEGATIVE_INFINITY;
            for (int b = 0; b < column.length; b++) {
                column[b] = batches.get(b)[j];
                total = LogWeights.logSum(total, column[b]);
            }
            int sign = j % 2 == 0 ? 1 : -1;
            logEvidence += sign * total;
            for (int b = 0; b < column.length; b++) {
                influences[b] += sign * Math.exp(column[b] - total);
            }
        }
        double variance = Vectors.dot(influences, influences) * influences.length / (influences.length - 1);
        return new Estimate(logEvidence, Math.sqrt(variance));
    }

    @Override
    public void persist(Archive archive) {
        batchLength = archive.carry(batchLength);
        scans = archive.carry(scans);
        for (double[] batch : sums) {
            archive.carry(batch);
        }
    }

    private void mergeBatches() {
        for (int b = 0; b < sums.length; b++) {
            for (int j = 0; j < sums[b].length; j++) {
                sums[b][j] = 2 * b < sums.length
                        ? LogWeights.logSum(sums[2 * b][j], sums[2 * b + 1][j])
                        : Double.NEGATIVE_INFINITY;
            }
        }
        batchLength *= 2;
    }
}
