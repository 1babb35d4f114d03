package dev.ergodic.benchmarks.posteriors;

import dev.ergodic.io.DataFile;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.zip.ZipException;

/**
 * A folder that holds posteriordb's data, in its own layout: {@code data/data/NAME.json.zip}.
 *
 * @param folder the folder
 */
public record PosteriorDb(Path folder) {
    /** The data of a posterior. */
    public DataFile data(Posterior posterior) throws IOException {
        try (FileSystem zip = open(posterior)) {
            return DataFile.json(zip.getPath(entry(posterior)));
        }
    }

    /** Writes the data of a posterior as a JSON file, for the peers. */
    public void extract(Posterior posterior, Path file) throws IOException {
        try (FileSystem zip = open(posterior)) {
            Files.copy(zip.getPath(entry(posterior)), file, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    /** Adds the data of a posterior, given as JSON, in place of any that it has. */
    public void store(Posterior posterior, String json) throws IOException {
        Files.createDirectories(location(posterior).getParent());
        try (FileSystem zip = FileSystems.newFileSystem(location(posterior), Map.of("create", "true"))) {
            Files.writeString(zip.getPath(entry(posterior)), json);
        }
    }

    /** The archive that holds the data of a posterior; it is an error if there is none. */
    public Path archive(Posterior posterior) throws NoSuchFileException {
        Path file = location(posterior);
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString(), null, "no such file; is this posteriordb's folder?");
        }
        return file;
    }

    private FileSystem open(Posterior posterior) throws IOException {
        Path archive = archive(posterior);
        try {
            return FileSystems.newFileSystem(archive);
        } catch (ZipException e) {
            throw new IOException(archive + " is damaged: " + e.getMessage(), e);
        }
    }

    private Path location(Posterior posterior) {
        return folder.resolve("data/data/" + entry(posterior) + ".zip");
    }

    private static String entry(Posterior posterior) {
        return posterior.id().substring(0, posterior.id().indexOf('-')) + ".json";
    }
}
