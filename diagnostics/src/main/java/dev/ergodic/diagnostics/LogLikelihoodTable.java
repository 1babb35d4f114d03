package dev.ergodic.diagnostics;

import java.util.function.ObjIntConsumer;

/** Log likelihoods that are held whole, as {@code [draw][observation]}. */
final class LogLikelihoodTable implements PointwiseLogLikelihood {
    /** Columns that share a cache line are read together. */
    private static final int TOGETHER = 8;

    private final double[][] table;
    private final int observations;
    private final int chains;

    LogLikelihoodTable(double[][] table, int chains) {
        this.table = table;
        this.chains = chains;
        observations = Inputs.rowLength(table, "draw", "observations");
    }

    @Override
    public int observationCount() {
        return observations;
    }

    @Override
    public int drawCount() {
        return table.length;
    }

    @Override
    public int chainCount() {
        return chains;
    }

    @Override
    public String name(int observation) {
        return "observation " + observation;
    }

    @Override
    public void forEach(ObjIntConsumer<double[]> action) {
        double[][] columns = new double[TOGETHER][table.length];
        for (int first = 0; first < observations; first += TOGETHER) {
            int count = Math.min(TOGETHER, observations - first);
            for (int draw = 0; draw < table.length; draw++) {
                for (int k = 0; k < count; k++) {
                    columns[k][draw] = table[draw][first + k];
                }
            }
            for (int k = 0; k < count; k++) {
                action.accept(columns[k], first + k);
            }
        }
    }
}
