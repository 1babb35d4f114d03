package dev.ergodic.diagnostics;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.IntStream;

/** Leave-one-out cross-validation from a single fit, by Pareto-smoothed importance sampling. */
public final class Loo extends Elpd {
    private final double[] paretoK;
    private final double threshold;

    private Loo(double[] pointwise, double[] penalties, double[] paretoK, double threshold) {
        super(pointwise, penalties);
        this.paretoK = paretoK;
        this.threshold = threshold;
    }

    /** Cross-validates from finite log likelihoods, given as {@code [draw][observation]} with all chains together. */
    public static Loo of(double[][] logLikelihood) {
        int observations = observations(logLikelihood);
        double[] pointwise = new double[observations];
        double[] penalties = new double[observations];
        double[] paretoK = new double[observations];
        double[] terms = new double[logLikelihood.length];
        for (int i = 0; i < observations; i++) {
            double[] column = column(logLikelihood, i);
            Arrays.setAll(terms, draw -> -column[draw]);
            Psis psis = Psis.of(terms);
            double[] logWeights = psis.logWeights();
            Arrays.setAll(terms, draw -> logWeights[draw] + column[draw]);
            pointwise[i] = LogWeights.logSum(terms) - LogWeights.logSum(logWeights);
            penalties[i] = LogWeights.logMean(column) - pointwise[i];
            paretoK[i] = psis.paretoK();
        }
        return new Loo(pointwise, penalties, paretoK, Psis.threshold(logLikelihood.length));
    }

    /** Returns each observation's {@link Psis#paretoK()}. A large one marks an observation that sways the fit. */
    public double[] paretoK() {
        return paretoK.clone();
    }

    @Override
    public int[] unreliableObservations() {
        return IntStream.range(0, paretoK.length)
                .filter(i -> paretoK[i] > threshold)
                .toArray();
    }

    @Override
    public String toString() {
        return describe(
                "PSIS-LOO",
                String.format(Locale.ROOT, "Pareto k above %.2f", threshold),
                "Refit without each of these, or use a likelihood with heavier tails.");
    }
}
