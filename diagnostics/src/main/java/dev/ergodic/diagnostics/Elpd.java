package dev.ergodic.diagnostics;

import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/**
 * An estimate of a model's expected log predictive density for new data, from {@link Loo} or {@link Waic}. Higher is
 * better. See Vehtari, Gelman and Gabry (2017), "Practical Bayesian model evaluation using leave-one-out
 * cross-validation and WAIC".
 */
public abstract sealed class Elpd permits Loo, Waic {
    private final double[] pointwise;
    private final double[] penalties;

    Elpd(double[] pointwise, double[] penalties) {
        this.pointwise = pointwise;
        this.penalties = penalties;
    }

    /** Returns the estimate, added over the observations. */
    public final double elpd() {
        return Arrays.stream(pointwise).sum();
    }

    /** Returns the standard error of {@link #elpd()} that comes from having only these observations. */
    public final double standardError() {
        return errorOfSum(pointwise);
    }

    /** Returns the effective number of parameters: how much better the model fits its own data than new data. */
    public final double effectiveParameters() {
        return Arrays.stream(penalties).sum();
    }

    /** Returns each observation's part of {@link #elpd()}. */
    public final double[] pointwise() {
        return pointwise.clone();
    }

    /** Returns each observation's part of {@link #effectiveParameters()}. */
    public final double[] pointwiseEffectiveParameters() {
        return penalties.clone();
    }

    /** Returns the indices of the observations whose part of the estimate cannot be trusted. */
    public abstract int[] unreliableObservations();

    /** Returns whether every observation's part of the estimate can be trusted. */
    public final boolean reliable() {
        return unreliableObservations().length == 0;
    }

    final String describe(String method, String symptom, String advice) {
        String estimate = String.format(
                Locale.ROOT,
                "%s: elpd %.2f (standard error %.2f), %.2f effective parameters, %d observations\n",
                method,
                elpd(),
                standardError(),
                effectiveParameters(),
                pointwise.length);
        int[] unreliable = unreliableObservations();
        if (unreliable.length == 0) {
            return estimate + "Reliable: no observation has " + symptom + ".";
        }
        String first =
                Arrays.stream(unreliable).limit(10).mapToObj(Integer::toString).collect(Collectors.joining(", "));
        return estimate + "NOT RELIABLE: " + symptom + " at " + unreliable.length + " of them (index " + first
                + (unreliable.length > 10 ? ", ..." : "") + "). " + advice;
    }

    static double errorOfSum(double[] terms) {
        return Math.sqrt(terms.length * Moments.variance(terms));
    }

    static int observations(double[][] logLikelihood) {
        int observations = Inputs.rowLength(logLikelihood, "draw", "observations");
        if (logLikelihood.length < 2 || observations == 0) {
            throw new IllegalArgumentException("the log likelihood needs at least 2 draws of 1 observation, but has "
                    + logLikelihood.length + " of " + observations);
        }
        return observations;
    }

    static double[] column(double[][] logLikelihood, int observation) {
        double[] column = new double[logLikelihood.length];
        for (int draw = 0; draw < column.length; draw++) {
            column[draw] = logLikelihood[draw][observation];
            if (!Double.isFinite(column[draw])) {
                throw new IllegalArgumentException("the log likelihood must be finite, but is " + column[draw]
                        + " for observation " + observation + " in draw " + draw);
            }
        }
        return column;
    }
}
