package dev.ergodic.core;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A checkpoint cannot be used: it is damaged, in use, or of another run. The file is left as it was. */
public final class CheckpointException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** Creates the refusal of a file; {@code why} goes on from "The checkpoint x ...". */
    public CheckpointException(Path file, String why, @Nullable Throwable cause) {
        super("The checkpoint " + file + " " + why + ". It was left as it is", cause);
    }
}
