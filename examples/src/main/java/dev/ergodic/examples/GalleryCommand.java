package dev.ergodic.examples;

import dev.ergodic.examples.gallery.Gallery;
import dev.ergodic.examples.gallery.GalleryServer;
import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(name = "gallery", description = "Serves a page, to this machine alone, on which to watch the samplers.")
final class GalleryCommand implements Callable<Integer> {
    @Spec
    private CommandSpec spec = CommandSpec.create();

    @Option(names = "--port", paramLabel = "P", description = "0 picks a free one. The default is ${DEFAULT-VALUE}.")
    private int port = Gallery.DEFAULT_PORT;

    @Override
    public Integer call() {
        try (GalleryServer server = Gallery.standard().serve(port)) {
            spec.commandLine().getOut().println("The gallery is at " + server.address() + " until you press Ctrl-C.");
            new CountDownLatch(1).await();
        } catch (IOException | IllegalArgumentException e) {
            spec.commandLine()
                    .getErr()
                    .println("Cannot serve on port " + port + ": " + e.getMessage() + ". Choose another with --port.");
            return 2;
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        return 0;
    }
}
