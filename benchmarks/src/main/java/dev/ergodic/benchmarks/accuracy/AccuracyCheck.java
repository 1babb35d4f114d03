package dev.ergodic.benchmarks.accuracy;

import dev.ergodic.diagnostics.Ess;
import dev.ergodic.diagnostics.Mcse;
import dev.ergodic.diagnostics.Rhat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;

/**
 * Holds anybody's draws against a reference.
 *
 * <p>Each mean and standard deviation must lie within 4.5 combined Monte Carlo errors of the reference, or 5.5 where
 * there are over 100 variables. If errors are normal, right draws fail one comparison 7 times in a million (4 in
 * 100 million at 5.5). A stuck run has wide errors, so R-hat, the ESS and the distance between the means are bounded too.
 */
public final class AccuracyCheck {
    private static final double LARGEST_RHAT = 1.05;
    private static final double SMALLEST_ESS = 100;
    private static final double LARGEST_SHIFT_IN_SDS = 0.35;

    private final double allowedErrors;
    private final List<String> failures = new ArrayList<>();
    private double largestError;

    private AccuracyCheck(List<ReferenceVariable> reference) {
        allowedErrors = reference.size() > 100 ? 5.5 : 4.5;
    }

    /** The whole check, on the {@code [chain][draw]} values that {@code draws} gives for a variable's name. */
    public static AccuracyCheck of(List<ReferenceVariable> reference, Function<String, double[][]> draws) {
        AccuracyCheck check = new AccuracyCheck(reference);
        for (ReferenceVariable variable : reference) {
            double[][] chains = draws.apply(variable.name());
            check.mixing(variable, chains);
            check.mean(variable, chains);
            if (variable.heavyTailed()) {
                check.shareBelow(variable, chains, variable.q5(), 0.05);
                check.shareBelow(variable, chains, variable.q95(), 0.95);
            } else {
                check.sd(variable, chains);
            }
        }
        return check;
    }

    /** The check of the means alone, for runs too short to judge the rest. */
    public static AccuracyCheck ofMeans(List<ReferenceVariable> reference, Function<String, double[][]> draws) {
        AccuracyCheck check = new AccuracyCheck(reference);
        reference.forEach(variable -> check.mean(variable, draws.apply(variable.name())));
        return check;
    }

    /** Whether nothing failed. */
    public boolean passed() {
        return failures.isEmpty();
    }

    /** One sentence for each comparison that failed. */
    public List<String> failures() {
        return List.copyOf(failures);
    }

    /** The largest distance from the reference, in combined Monte Carlo errors. */
    public double largestError() {
        return largestError;
    }

    private void mixing(ReferenceVariable variable, double[][] chains) {
        double rhat = Rhat.of(chains);
        require(rhat <= LARGEST_RHAT, "%s has an R-hat of %.3f", variable.name(), rhat);
        double ess = Ess.bulk(chains);
        require(ess >= SMALLEST_ESS, "%s has a bulk ESS of %.0f", variable.name(), ess);
    }

    private void mean(ReferenceVariable variable, double[][] chains) {
        double mean = meanOf(chains);
        compare(
                "the mean of " + variable.name(),
                mean,
                variable.mean(),
                Math.hypot(Mcse.mean(chains), variable.mcseMean()));
        double shift = Math.abs(mean - variable.mean()) / variable.sd();
        require(
                shift <= LARGEST_SHIFT_IN_SDS,
                "the mean of %s is %.2f standard deviations off",
                variable.name(),
                shift);
    }

    private void sd(ReferenceVariable variable, double[][] chains) {
        double mean = meanOf(chains);
        double sd = Math.sqrt(meanOf(map(chains, x -> (x - mean) * (x - mean))));
        compare("the sd of " + variable.name(), sd, variable.sd(), Math.hypot(Mcse.sd(chains), variable.mcseSd()));
    }

    private void shareBelow(ReferenceVariable variable, double[][] chains, double quantile, double share) {
        double[][] below = map(chains, x -> x < quantile ? 1 : 0);
        // The variance is that of the true share: the observed one would shrink the error whenever it is too small.
        double error = Math.sqrt(share * (1 - share) * (1 / Ess.mean(below) + 1 / variable.ess()));
        compare("the share of " + variable.name() + " below " + quantile, meanOf(below), share, error);
    }

    private void compare(String what, double found, double expected, double error) {
        double errors = Math.abs(found - expected) / error;
        largestError = Math.max(largestError, errors);
        require(errors <= allowedErrors, "%s is %.5g, not %.5g (%.1f errors off)", what, found, expected, errors);
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private void require(boolean holds, String failure, Object... arguments) {
        if (!holds) {
            failures.add(String.format(Locale.ROOT, failure, arguments));
        }
    }

    private static double meanOf(double[][] chains) {
        return Arrays.stream(chains).flatMapToDouble(Arrays::stream).average().orElseThrow();
    }

    private static double[][] map(double[][] chains, DoubleUnaryOperator function) {
        return Arrays.stream(chains)
                .map(chain -> Arrays.stream(chain).map(function).toArray())
                .toArray(double[][]::new);
    }
}
