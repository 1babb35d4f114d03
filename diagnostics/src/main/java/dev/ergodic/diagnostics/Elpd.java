package dev.ergodic.diagnostics;

import java.util.Arrays;
import java.util.Locale;
import java.util.function.ObjIntConsumer;
import java.util.stream.Collectors;

/**
 * An estimate of a model's expected log predictive density for new data, from {@link Loo} or {@link Waic}. Higher is
 * better. See Vehtari, Gelman and Gabry (2017), "Practical Bayesian model evaluation using leave-one-out
 * cross-validation and WAIC".
 */
public abstract sealed class Elpd permits Loo, Waic {
    private static final int MOST_NAMED = 10;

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

    /** Names the first few of some observations, so that an estimate need not hold on to its source. */
    static String list(int[] observations, PointwiseLogLikelihood source) {
        return Arrays.stream(observations)
                        .limit(MOST_NAMED)
                        .mapToObj(source::name)
                        .collect(Collectors.joining(", "))
                + (observations.length > MOST_NAMED ? ", ..." : "");
    }

    final String describe(String method, String symptom, String culprits, String advice) {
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
        return estimate + "NOT RELIABLE: " + symptom + " at " + unreliable.length + " of them (" + culprits + "). "
                + advice;
    }

    static double errorOfSum(double[] terms) {
        return Math.sqrt(terms.length * Moments.variance(terms));
    }

    /** Hands over each observation's log likelihoods, once they are known to be finite. */
    static void forEachFinite(PointwiseLogLikelihood source, ObjIntConsumer<double[]> action) {
        if (source.drawCount() < 2 || source.observationCount() == 0) {
            throw new IllegalArgumentException("the log likelihood needs at least 2 draws of 1 observation, but has "
                    + source.drawCount() + " of " + source.observationCount());
        }
        source.forEach((draws, observation) -> {
            for (int draw = 0; draw < draws.length; draw++) {
                if (!Double.isFinite(draws[draw])) {
                    throw new IllegalArgumentException("the log likelihood must be finite, but is " + draws[draw]
                            + " for " + source.name(observation) + " in draw " + draw);
                }
            }
            action.accept(draws, observation);
        });
    }
}
