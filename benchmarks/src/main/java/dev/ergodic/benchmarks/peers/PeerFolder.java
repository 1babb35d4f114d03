package dev.ergodic.benchmarks.peers;

import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;

/**
 * The folder that {@code install-peers.sh} filled. The peers' programs are kept in it, so that they are compiled once.
 *
 * @param prefix the folder
 */
public record PeerFolder(Path prefix) {
    /** Makes the folder absolute, since the peers run in another. */
    public PeerFolder {
        prefix = prefix.toAbsolutePath().normalize();
    }

    /** Where simulated data is kept. */
    public PosteriorDb simulatedData() throws IOException {
        return new PosteriorDb(installed("cmdstan-tuned").resolveSibling("simulated"));
    }

    /** A file that the script should have installed. */
    Path installed(String file) throws IOException {
        Path path = prefix.resolve(file);
        if (!Files.exists(path)) {
            throw new IOException(path + " is missing; run benchmarks/install-peers.sh " + prefix);
        }
        return path;
    }

    /** Copies a peer's program out of the jar. An unchanged file keeps its date, and so its compiled form. */
    Path program(String file) throws IOException {
        try (InputStream resource = Objects.requireNonNull(PeerFolder.class.getResourceAsStream(file), file)) {
            byte[] source = resource.readAllBytes();
            Path copy = Files.createDirectories(prefix.resolve("programs")).resolve(file);
            if (!Files.exists(copy) || !Arrays.equals(source, Files.readAllBytes(copy))) {
                Files.write(copy, source);
            }
            return copy;
        }
    }

    /** A folder that holds the contest's {@code data.json}, and keeps the peer's last draws. */
    Path runFolder(String peer, Contest contest) throws IOException {
        Path folder = Files.createDirectories(
                prefix.resolve("runs").resolve(peer).resolve(contest.posterior().name()));
        contest.database().extract(contest.posterior(), folder.resolve("data.json"));
        return folder;
    }
}
