package dev.ergodic.targets;

import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/**
 * How far an average is from what it should be.
 *
 * @param limit the most standard errors that chance allows
 */
record Discrepancy(String statistic, double error, double standardError, double limit) {
    /** Returns the finding that the worst of these decides. */
    static CheckReport.Finding judge(CheckReport.Part part, List<Discrepancy> all, String source) {
        // NaN sorts last, and fails.
        Discrepancy worst = Collections.max(all, Comparator.comparingDouble(each -> each.score() / each.limit));
        String detail = String.format(
                Locale.ROOT,
                "%s: \"%s\" is off by %.2g, or %.1f standard errors (limit %.1f)",
                source,
                worst.statistic,
                worst.error,
                worst.score(),
                worst.limit);
        return new CheckReport.Finding(part, worst.score() <= worst.limit, detail);
    }

    private double score() {
        return error == 0 ? 0 : Math.abs(error) / standardError;
    }
}
