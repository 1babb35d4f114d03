package dev.ergodic.examples.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.targets.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

@Timeout(120)
class GalleryServerTest {
    private static final MarkovSampler<LogDensity> BROKEN = (density, tuning) -> (point, random, stats) -> {
        throw new IllegalStateException("not written yet");
    };
    private static final Exhibit UNFINISHED = Exhibit.of("Unfinished", LogDensity.class, _ -> BROKEN);

    private static GalleryServer server;
    private static Visitor visitor;

    @BeforeAll
    static void start() throws IOException {
        server = Gallery.standard().with(UNFINISHED).serve(0);
        visitor = new Visitor(server.address());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void servesItsPageOnLoopbackAlone() throws IOException {
        assertThat(server.socket().getAddress().isLoopbackAddress()).isTrue();
        Visitor.Answer page = visitor.ask("GET /?sampler=Hmc");
        assertThat(page.body()).contains("<title>Ergodic gallery").doesNotContain("http");
        assertThat(page.head()).contains("default-src 'self'");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            200 | Host: localhost:PORT
            200 | Host: 127.0.0.1:PORT; Origin: http://127.0.0.1:PORT
            403 | Host: elsewhere.example:PORT
            403 | Host: elsewhere.example:PORT; Origin: http://elsewhere.example:PORT
            403 | Host: 127.0.0.1:PORT.elsewhere.example
            403 | Host: 127.0.0.1:PORT; Host: elsewhere.example
            403 | Accept: text/html
            403 | Host: 127.0.0.1:PORT; Origin: https://elsewhere.example
            403 | Host: 127.0.0.1:PORT; Origin: http://127.0.0.1:1
            403 | Host: 127.0.0.1:PORT; Origin: null
            """)
    void refusesAForeignHostOrOrigin(int status, String headers) throws IOException {
        String lines = headers.replace("PORT", "" + server.address().getPort()).replace("; ", "\r\n");
        for (String request : List.of("GET /", "POST /api/runs?sampler=Slice&target=standard")) {
            assertThat(visitor.ask(request, lines).status()).isEqualTo(status);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            400 | POST /api/runs                                                 | sampler is missing
            400 | POST /api/runs?sampler=hmc&target=banana                       | no sampler hmc: choose from Grid
            400 | POST /api/runs?sampler=Hmc&target=twoDiscs                     | Hmc cannot run on twoDiscs
            400 | POST /api/runs?sampler=Hmc&target=banana&steps=1e9             | steps must be a whole number from 1 to 200
            400 | POST /api/runs?sampler=Hmc&target=banana&steps=2.5             | steps must be a whole number
            400 | POST /api/runs?sampler=Hmc&target=banana&stepSize=NaN          | stepSize must be a number
            400 | POST /api/runs?sampler=Hmc&target=banana&stepSize=0,1          | stepSize must be a number
            400 | POST /api/runs?sampler=Hmc&target=banana&stepsize=1            | there is no setting stepsize
            400 | POST /api/runs?sampler=Hmc&target=banana&seed=1&seed=2         | seed is given twice
            400 | POST /api/runs/any?iterations=1001                             | from 0 to 1000
            400 | GET /api/relief?target=moon                                    | there is no target moon
            404 | POST /api/runs/any                                             | This run has ended
            404 | GET /api/runs?sampler=Hmc&target=banana                        | nothing to GET
            404 | GET /Gallery.class                                             | nothing to GET
            """)
    void namesWhatIsWrongWithARequest(int status, String request, String message) throws IOException {
        Visitor.Answer answer = visitor.ask(request);
        assertThat(answer.body()).contains(message);
        assertThat(answer.status()).isEqualTo(status);
    }

    @Test
    void refusesALongAddress() throws IOException {
        assertThat(visitor.ask("GET /?" + "x".repeat(2000)).status()).isEqualTo(414);
    }

    @Test
    void keepsTheRunsInUseAndLeavesNoThreadBehind() throws IOException, InterruptedException {
        List<Thread> others = galleryThreads();
        List<Thread> own;
        try (GalleryServer crowded = Gallery.standard().serve(0)) {
            Visitor tabs = new Visitor(crowded.address());
            String watched = tabs.start("sampler=Slice&target=standard");
            List<String> abandoned = new ArrayList<>();
            for (int i = 0; i < 5 * LiveRuns.MOST_RUNS; i++) {
                abandoned.add(tabs.start("sampler=Slice&target=standard"));
                tabs.advance(watched, 1);
            }
            assertThat(tabs.ask("POST " + abandoned.getFirst()).status()).isEqualTo(404);
            own = galleryThreads().stream()
                    .filter(thread -> !others.contains(thread))
                    .toList();
            assertThat(own).hasSizeBetween(LiveRuns.MOST_RUNS, 2 * LiveRuns.MOST_RUNS);
        }
        for (Thread thread : own) {
            thread.join();
        }
    }

    @Test
    void reportsASamplersFailure() throws IOException {
        JsonNode report = visitor.advance(visitor.start("sampler=Unfinished&target=standard"), 1);
        assertThat(report.get("ended").asBoolean()).isTrue();
        assertThat(report.get("failure").asString()).contains("not written yet");
    }

    @Test
    void refusesWhatCannotBeShown() {
        Gallery gallery = Gallery.standard().with(UNFINISHED);
        assertThatThrownBy(() -> gallery.with(UNFINISHED)).hasMessageContaining("already has one named Unfinished");
        assertThatThrownBy(() -> gallery.with(Targets.gaussian(3))).hasMessageContaining("dimension 3, not 2");
        assertThatThrownBy(() -> Setting.slider("width", "Width", 0, 1, 2)).hasMessageContaining("width needs");
    }

    private static List<Thread> galleryThreads() {
        return Thread.getAllStackTraces().keySet().stream()
                .filter(thread -> thread.getName().startsWith("gallery-"))
                .toList();
    }
}
