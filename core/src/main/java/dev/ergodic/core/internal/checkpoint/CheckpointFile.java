package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.Stateful;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A checkpoint that one run has claimed. A save is appended and synced, and only then does the header take it in, so a
 * kill or a full disk leaves the last good state. It writes through no channel, since an interrupt would close that.
 */
public final class CheckpointFile implements AutoCloseable {
    /** On POSIX systems, closing any descriptor of a file drops the process's lock, so a second run must not open it. */
    private static final Set<Path> CLAIMED = ConcurrentHashMap.newKeySet();

    private final Path path;
    private @Nullable RandomAccessFile lock;
    private Contents contents = Contents.NONE;

    private CheckpointFile(Path path) {
        this.path = path;
    }

    /**
     * Claims a path, at which there need not be a file yet.
     *
     * @throws CheckpointException if another run has it
     */
    public static CheckpointFile claim(Path given) throws IOException {
        Path absolute = given.toAbsolutePath();
        if (Files.exists(absolute) && !Files.isRegularFile(absolute)) {
            throw new CheckpointException(given, "is not a file: choose another path", null);
        }
        Path folder = Objects.requireNonNull(absolute.getParent());
        Path path = Files.exists(absolute)
                ? absolute.toRealPath()
                : (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                        .toRealPath()
                        .resolve(absolute.getFileName());
        if (!CLAIMED.add(path)) {
            throw inUse(path, null);
        }
        CheckpointFile file = new CheckpointFile(path);
        try {
            file.lock();
            return file;
        } catch (IOException | RuntimeException failure) {
            file.close();
            throw failure;
        }
    }

    /** Reads what the file holds, which later saves add to. An empty file is as good as none. */
    public Optional<SavedRun> read() throws IOException {
        if (!Files.exists(path) || Files.size(path) == 0) {
            return Optional.empty();
        }
        SavedRun saved = SavedRun.open(path);
        contents = saved.contents();
        return Optional.of(saved);
    }

    /** Saves each state as the section of its name: wholly, or not at all. */
    public void save(Map<String, Stateful> states) throws IOException {
        if (contents.sections().isEmpty()) {
            rewrite(states);
        } else if (contents.mostlyWaste()) {
            try {
                rewrite(states);
            } catch (IOException noRoomForACopy) {
                append(states);
            }
        } else {
            append(states);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            if (lock != null) {
                lock.close();
            }
        } finally {
            CLAIMED.remove(path);
        }
    }

    private void lock() throws IOException {
        // The lock is on a file of its own, because rewriting replaces the checkpoint.
        lock = new RandomAccessFile(beside(".ergodic-lock").toFile(), "rw");
        try {
            if (lock.getChannel().tryLock() == null) {
                throw inUse(path, null);
            }
        } catch (OverlappingFileLockException ofAnotherClassLoader) {
            throw inUse(path, ofAnotherClassLoader);
        }
    }

    private void append(Map<String, Stateful> states) throws IOException {
        if (!Files.exists(path)) {
            rewrite(states);
            return;
        }
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength(contents.length());
            contents = commit(file, contents, states);
            file.getFD().sync();
        }
    }

    private void rewrite(Map<String, Stateful> states) throws IOException {
        Path draft = beside(".ergodic-draft");
        try {
            Contents written;
            try (RandomAccessFile file = new RandomAccessFile(draft.toFile(), "rw")) {
                if (Files.exists(path)
                        && path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
                    Files.setPosixFilePermissions(draft, Files.getPosixFilePermissions(path));
                }
                file.setLength(0);
                written = commit(file, Contents.NONE, states);
                file.getFD().sync();
            }
            Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
            contents = written;
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static Contents commit(RandomAccessFile file, Contents before, Map<String, Stateful> states)
            throws IOException {
        file.seek(before.length());
        Contents after = new Save(new FileOutputStream(file.getFD()), before).write(states);
        file.getFD().sync();
        file.seek(0);
        file.write(Layout.header(after.length()));
        return after;
    }

    private Path beside(String suffix) {
        return path.resolveSibling(path.getFileName() + suffix);
    }

    private static CheckpointException inUse(Path path, @Nullable Throwable cause) {
        return new CheckpointException(path, "is in use by another run", cause);
    }
}
