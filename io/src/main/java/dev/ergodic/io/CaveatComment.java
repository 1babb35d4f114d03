package dev.ergodic.io;

import dev.ergodic.core.Problem;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A caveat as one line of comment in a file of draws: {@code Caveat|APPROXIMATION|what|advice}. */
final class CaveatComment {
    /** What would end the line, a field or a spreadsheet's cell, or pass for one of Stan's settings. */
    private static final Pattern UNSAFE = Pattern.compile("[%|,;=\"\\p{Cc}]");

    private static final Pattern LINE = Pattern.compile("Caveat\\|(FAILURE|APPROXIMATION|WARNING)\\|([^|]*)\\|([^|]*)");

    private CaveatComment() {}

    static String of(Problem caveat) {
        return String.join(
                "|",
                "Caveat",
                caveat.severity().name(),
                DrawColumns.escape(caveat.what(), UNSAFE),
                DrawColumns.escape(caveat.advice(), UNSAFE));
    }

    static Optional<Problem> parse(String comment) {
        Matcher line = LINE.matcher(comment);
        return line.matches()
                ? Optional.of(new Problem(
                        Problem.Severity.valueOf(line.group(1)),
                        DrawColumns.unescape(line.group(2)),
                        DrawColumns.unescape(line.group(3))))
                : Optional.empty();
    }
}
