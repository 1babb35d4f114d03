package dev.ergodic.benchmarks.features;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The {@code gallery} command on a free port of the loopback address, and the requests that its page makes. */
final class ServedGallery implements AutoCloseable {
    private static final Pattern ADDRESS = Pattern.compile("http://127\\.0\\.0\\.1:\\d+/");
    private static final Pattern RUN_ID = Pattern.compile("(?<=\"id\":\")[\\w-]+");
    private static final int ITERATIONS_IN_FRAME = 4;

    private final HttpClient client = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();
    private final Process process;
    private final URI address;

    ServedGallery(List<String> command) throws IOException {
        process = new ProcessBuilder(Stream.concat(command.stream(), Stream.of("--port", "0"))
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        try {
            address = URI.create(
                    find(ADDRESS, String.valueOf(process.inputReader(UTF_8).readLine())));
        } catch (IOException e) {
            process.destroy();
            throw new IOException(String.join(" ", command) + " did not say where it serves", e);
        }
    }

    /** Fetches what the page needs to show its first frame. */
    List<String> openPage() throws IOException {
        return List.of(
                ask("GET", ""), ask("GET", "api/catalogue"), ask("GET", "api/relief?target=banana"), play("Nuts", 1));
    }

    /** Plays a new run, and returns its last frame. */
    String play(String sampler, int frames) throws IOException {
        String run = "api/runs/" + find(RUN_ID, ask("POST", "api/runs?target=banana&sampler=" + sampler));
        String frame = "";
        for (int i = 0; i < frames; i++) {
            frame = ask("POST", run + "?iterations=" + ITERATIONS_IN_FRAME);
        }
        ask("DELETE", run);
        if (!frame.contains("\"ended\":false")) {
            throw new IOException("the run of " + sampler + " ended before frame " + frames + ": " + frame);
        }
        return frame;
    }

    @Override
    public void close() {
        process.destroy();
        client.close();
    }

    private String ask(String method, String path) throws IOException {
        HttpRequest request = HttpRequest.newBuilder(address.resolve(path))
                .method(method, HttpRequest.BodyPublishers.noBody())
                .build();
        try {
            HttpResponse<String> response = client.send(request, HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() != 200) {
                throw new IOException(request + " failed: " + response.body());
            }
            return response.body();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new InterruptedIOException("interrupted while waiting for the gallery");
        }
    }

    private static String find(Pattern pattern, String text) throws IOException {
        Matcher matcher = pattern.matcher(text);
        if (!matcher.find()) {
            throw new IOException("expected " + pattern + " in " + text);
        }
        return matcher.group();
    }
}
