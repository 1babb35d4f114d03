package dev.ergodic.core;

import java.io.Serializable;
import java.util.Objects;

/**
 * Something that a user should know about a result, with what to do about it.
 *
 * @param what the finding, as a sentence
 * @param advice the remedy, as a sentence
 */
public record Problem(Severity severity, String what, String advice) implements Serializable {
    /** What a problem means for the verdict, the gravest first. */
    public enum Severity {
        /** The result cannot be trusted, and is not {@link Summary#converged()}. */
        FAILURE,
        /** The method is biased by design, so the result is {@link Summary#approximate()}. */
        APPROXIMATION,
        /** Worth knowing, but the verdict stands. */
        WARNING
    }

    /** Checks that nothing is missing. */
    public Problem {
        Objects.requireNonNull(severity, "severity");
        Objects.requireNonNull(what, "what");
        Objects.requireNonNull(advice, "advice");
    }

    /** Returns a problem that denies convergence. */
    public static Problem failure(String what, String advice) {
        return new Problem(Severity.FAILURE, what, advice);
    }

    /** Returns a problem that marks the result as approximate. */
    public static Problem approximation(String what, String advice) {
        return new Problem(Severity.APPROXIMATION, what, advice);
    }

    /** Returns a problem that leaves the verdict as it is. */
    public static Problem warning(String what, String advice) {
        return new Problem(Severity.WARNING, what, advice);
    }

    /** Returns whether this problem denies convergence. */
    public boolean isFailure() {
        return severity == Severity.FAILURE;
    }

    @Override
    public String toString() {
        return sentence(what) + " " + sentence(advice);
    }

    private static String sentence(String text) {
        return text.endsWith(".") || text.endsWith("?") ? text : text + ".";
    }
}
