package dev.ergodic.targets;

import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;

/**
 * What a {@link SamplerCheck} found. Printing it shows each test's closest call.
 *
 * @param target the name of the target
 * @param falseAlarmRate the chance that a correct sampler would have failed
 * @param findings one for each test that was run
 */
public record CheckReport(String target, double falseAlarmRate, List<Finding> findings) {
    /** The tests of a check. */
    public enum Part {
        /**
         * A few steps of the tuned kernel from each of many exact draws must leave every statistic's mean as it was, and
         * the point's log density up to date. It holds however slowly the chain mixes (compare Geweke 2004).
         */
        INVARIANCE,
        /** An ordinary run, warm-up included, must find every statistic's true mean within Monte Carlo error. */
        LONG_RUN,
        /** One seed must give the same bits on one thread and on three. */
        THREADS,
        /** A step must not allocate. */
        ALLOCATION
    }

    /**
     * The outcome of one test.
     *
     * @param detail the figures behind it
     */
    public record Finding(Part part, boolean passed, String detail) {}

    /** Copies the findings. */
    public CheckReport {
        findings = List.copyOf(findings);
    }

    /** Returns whether every test passed. */
    public boolean passed() {
        return failures().isEmpty();
    }

    /** Returns the tests that failed. */
    public List<Part> failures() {
        return findings.stream()
                .filter(finding -> !finding.passed())
                .map(Finding::part)
                .toList();
    }

    /** Throws an {@link AssertionError} that holds this report, unless every test passed. */
    public void assertPassed() {
        if (!passed()) {
            throw new AssertionError(toString());
        }
    }

    @Override
    public String toString() {
        StringJoiner lines = new StringJoiner("\n");
        lines.add(String.format(
                Locale.ROOT,
                "%s on %s (false-alarm rate %.1g)",
                passed() ? "Passed" : "FAILED",
                target,
                falseAlarmRate));
        for (Finding finding : findings) {
            lines.add(String.format(
                    Locale.ROOT,
                    "  %-10s %-6s %s",
                    finding.part(),
                    finding.passed() ? "ok" : "FAILED",
                    finding.detail()));
        }
        return lines.toString();
    }
}
