package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Supplier;

/** The estimates for one variable, and how precise they are. What the draws cannot support is NaN. */
public final class VariableSummary {
    /** The location and spread of a variable. */
    record Estimates(double mean, double sd, double q5, double median, double q95) {
        static Estimates of(double mean, double sd, DoubleUnaryOperator quantile) {
            return new Estimates(
                    mean, sd, quantile.applyAsDouble(0.05), quantile.applyAsDouble(0.5), quantile.applyAsDouble(0.95));
        }
    }

    /** How far the estimates can be trusted. */
    record Precision(double mcseMean, double mcseSd, double essBulk, double essTail, double rhat) {
        static final Precision UNKNOWN = new Precision(Double.NaN, Double.NaN, Double.NaN, Double.NaN, Double.NaN);
    }

    private final String name;
    private final Estimates estimates;
    private final Precision precision;
    private final Supplier<DoubleUnaryOperator> quantileFunction;

    /** The quantile function is made anew when it is asked for, so that a summary keeps no sorted copy of the draws. */
    VariableSummary(
            String name, Estimates estimates, Precision precision, Supplier<DoubleUnaryOperator> quantileFunction) {
        this.name = name;
        this.estimates = estimates;
        this.precision = precision;
        this.quantileFunction = quantileFunction;
    }

    /** Returns the name, such as {@code theta[0]}. */
    public String name() {
        return name;
    }

    /** Returns the mean. */
    public double mean() {
        return estimates.mean();
    }

    /** Returns the standard deviation. */
    public double sd() {
        return estimates.sd();
    }

    /** Returns the 5% quantile. */
    public double q5() {
        return estimates.q5();
    }

    /** Returns the median. */
    public double median() {
        return estimates.median();
    }

    /** Returns the 95% quantile. */
    public double q95() {
        return estimates.q95();
    }

    /** Returns the quantile at a probability between 0 and 1. */
    public double quantile(double probability) {
        return quantiles(probability)[0];
    }

    /** Returns the quantiles at probabilities between 0 and 1, for the price of one. */
    public double[] quantiles(double... probabilities) {
        for (double p : probabilities) {
            Require.that(p >= 0 && p <= 1, "a probability must lie between 0 and 1, but is %s", p);
        }
        return Arrays.stream(probabilities).map(quantileFunction.get()).toArray();
    }

    /** Returns the Monte Carlo standard error of the mean. */
    public double mcseMean() {
        return precision.mcseMean();
    }

    /** Returns the Monte Carlo standard error of the standard deviation. */
    public double mcseSd() {
        return precision.mcseSd();
    }

    /** Returns the effective sample size for the centre of the law. */
    public double essBulk() {
        return precision.essBulk();
    }

    /** Returns the effective sample size for the 5% and 95% quantiles. */
    public double essTail() {
        return precision.essTail();
    }

    /** Returns the rank-normalised split R-hat, or NaN if the draws do not come from chains. */
    public double rhat() {
        return precision.rhat();
    }

    /** Returns the row of a printed summary: name, mean, sd, 5%, 50%, 95%, MCSE, bulk ESS, tail ESS and R-hat. */
    public List<String> cells() {
        return SummaryTable.cells(this);
    }

    @Override
    public String toString() {
        return SummaryTable.of(List.of(this), !Double.isNaN(rhat()));
    }
}
