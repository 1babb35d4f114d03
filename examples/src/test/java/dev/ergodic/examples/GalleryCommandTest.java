package dev.ergodic.examples;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.examples.gallery.GalleryServer;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.Proxy;
import org.junit.jupiter.api.Test;

class GalleryCommandTest {
    @Test
    void aResearchersSamplerIsOnOffer() throws IOException {
        try (GalleryServer server = BactrianGallery.serve(0);
                InputStream catalogue = server.address()
                        .resolve("api/catalogue")
                        .toURL()
                        .openConnection(Proxy.NO_PROXY)
                        .getInputStream()) {
            assertThat(new String(catalogue.readAllBytes(), UTF_8)).contains("Bactrian steps", "NUTS");
        }
    }

    @Test
    void saysWhyItCannotUseAPort() throws IOException {
        StringWriter output = new StringWriter();
        try (GalleryServer first = BactrianGallery.serve(0)) {
            for (int port : new int[] {first.address().getPort(), 70_000}) {
                assertThat(ExamplesCommand.commandLine()
                                .setErr(new PrintWriter(output))
                                .execute("gallery", "--port", "" + port))
                        .isEqualTo(2);
            }
        }
        assertThat(output.toString())
                .contains("Cannot serve on port", "from 1024 to 65535", "--port")
                .doesNotContain("\tat ");
    }
}
