package dev.ergodic.io.internal;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** What all writers of files share. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Makes the folder of a file if need be, and returns the file. */
    public static Path prepare(Path file) throws IOException {
        Path folder = file.getParent();
        if (folder != null && !Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        return file;
    }
}
