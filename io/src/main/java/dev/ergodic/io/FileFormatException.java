package dev.ergodic.io;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;

/** A file does not hold what was asked of it. The message names the file, the place and the cause. */
public final class FileFormatException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    FileFormatException(Path file, String message) {
        super(file + ": " + message);
    }

    /** Someone else's text, made short enough for a message. */
    static String quote(String text) {
        return '"' + (text.length() > 60 ? text.substring(0, 60) + "..." : text) + '"';
    }

    /** The first few of some texts, for a message. */
    static String some(List<String> texts) {
        return texts.stream().limit(20).map(FileFormatException::quote).collect(Collectors.joining(", "))
                + (texts.size() > 20 ? " and " + (texts.size() - 20) + " more" : "");
    }
}
