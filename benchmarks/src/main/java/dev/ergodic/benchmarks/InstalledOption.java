package dev.ergodic.benchmarks;

import dev.ergodic.benchmarks.peers.PeerFolder;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The option that says where the peers are. */
final class InstalledOption {
    @Option(
            names = "--installed",
            paramLabel = "DIR",
            description = "The folder given to benchmarks/install-peers.sh. ~/ergodic-peers by default.")
    private Path installed = Path.of(System.getProperty("user.home"), "ergodic-peers");

    PeerFolder folder() {
        return new PeerFolder(installed);
    }
}
