package dev.ergodic.examples.gallery;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.json.JsonMapper;

/** A gallery that is being served, to this machine alone. Closing it ends its runs and its threads. */
public final class GalleryServer implements AutoCloseable {
    private static final int LONGEST_ADDRESS = 2000;
    private static final int MOST_ITERATIONS = 1000;
    private static final Pattern RUN = Pattern.compile("/api/runs/([\\w-]+)");
    private static final Map<String, String> FILES = Map.of(
            "/", "text/html",
            "/gallery.css", "text/css",
            "/gallery.js", "text/javascript",
            "/controls.js", "text/javascript",
            "/stage.js", "text/javascript",
            "/relief.js", "text/javascript",
            "/readings.js", "text/javascript");

    private final Gallery gallery;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
    private final LiveRuns runs = new LiveRuns();
    private final int port;

    private record Reply(int status, String type, byte[] body) {}

    GalleryServer(Gallery gallery, int wantedPort) throws IOException {
        this.gallery = gallery;
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        server = HttpServer.create(new InetSocketAddress(loopback, wantedPort), 0);
        port = server.getAddress().getPort();
        server.createContext("/", this::handle);
        server.setExecutor(threads);
        server.start();
    }

    static String origin(int port) {
        return "http://127.0.0.1:" + port;
    }

    /** Returns the address to open in a browser. */
    public URI address() {
        return URI.create(origin(port) + "/");
    }

    InetSocketAddress socket() {
        return server.getAddress();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        runs.close();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            Reply reply = answer(exchange);
            Headers headers = exchange.getResponseHeaders();
            headers.set("Content-Type", reply.type() + "; charset=utf-8");
            headers.set("Content-Security-Policy", "default-src 'self'; img-src data:; frame-ancestors 'none'");
            headers.set("X-Content-Type-Options", "nosniff");
            headers.set("Cache-Control", "no-store");
            // On a kept connection the JDK's server holds each body back for 40 ms, which would make the page stutter.
            headers.set("Connection", "close");
            boolean head = exchange.getRequestMethod().equals("HEAD");
            exchange.sendResponseHeaders(reply.status(), head ? -1 : reply.body().length);
            if (!head) {
                exchange.getResponseBody().write(reply.body());
            }
        }
    }

    private Reply answer(HttpExchange exchange) throws IOException {
        URI uri = exchange.getRequestURI();
        if (isForeign(exchange.getRequestHeaders())) {
            return error(403, "The gallery answers only its own page, at " + address());
        }
        if (uri.toString().length() > LONGEST_ADDRESS) {
            return error(414, "An address may have " + LONGEST_ADDRESS + " characters at most.");
        }
        try {
            return route(exchange.getRequestMethod(), uri);
        } catch (IllegalArgumentException bad) {
            return error(400, String.valueOf(bad.getMessage()));
        } catch (RejectedExecutionException full) {
            return error(503, "Too many runs are stuck in a step. Restart the gallery.");
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
            return error(503, "The gallery is closing.");
        } catch (RuntimeException failure) {
            return error(500, failure.toString());
        }
    }

    /** Another site can reach this port from the user's browser: directly, or under a name of its own that leads here. */
    private boolean isForeign(Headers headers) {
        List<String> hosts = headers.getOrDefault("Host", List.of());
        return hosts.size() != 1
                || !Set.of("127.0.0.1:" + port, "localhost:" + port).contains(hosts.getFirst())
                || !headers.getOrDefault("Origin", List.of()).stream().allMatch(("http://" + hosts.getFirst())::equals);
    }

    private Reply route(String method, URI uri) throws IOException, InterruptedException {
        String path = Objects.requireNonNullElse(uri.getRawPath(), "");
        String type = FILES.get(path);
        if (method.equals("GET") && type != null) {
            String file = path.equals("/") ? "index.html" : path.substring(1);
            try (InputStream resource = Objects.requireNonNull(GalleryServer.class.getResourceAsStream(file))) {
                return new Reply(200, type, resource.readAllBytes());
            }
        }
        Query query = new Query(uri.getRawQuery());
        Matcher run = RUN.matcher(path);
        return switch (method + " " + (run.matches() ? "/api/runs/ID" : path)) {
            case "GET /api/catalogue" -> reply(200, gallery.catalogue());
            case "GET /api/relief" ->
                reply(200, query.choice("target", gallery.landscapes).survey().relief());
            case "POST /api/runs" -> start(query);
            case "POST /api/runs/ID" -> advance(run.group(1), query);
            case "DELETE /api/runs/ID" -> {
                runs.end(run.group(1));
                yield reply(200, Map.of());
            }
            default -> error(404, "There is nothing to " + method + " at " + path);
        };
    }

    private Reply start(Query query) {
        Exhibit exhibit = query.choice("sampler", gallery.exhibits);
        Landscape landscape = query.choice("target", gallery.landscapes);
        int seed = query.count("seed", Integer.MAX_VALUE, 1);
        return reply(200, Map.of("id", runs.start(exhibit.plan(landscape, query).seed(seed), landscape)));
    }

    private Reply advance(String id, Query query) throws InterruptedException {
        int iterations = query.count("iterations", MOST_ITERATIONS, 1);
        boolean showsWarmup = query.count("warmup", 1, 0) == 1;
        query.requireNoMore();
        Optional<LiveRun> run = runs.find(id);
        return run.isPresent()
                ? reply(200, run.get().advance(iterations, showsWarmup))
                : error(
                        404,
                        "This run has ended, since only the last " + LiveRuns.MOST_RUNS + " are kept. Restart it.");
    }

    private static Reply error(int status, String message) {
        return reply(status, Map.of("error", message));
    }

    private static Reply reply(int status, Object body) {
        return new Reply(status, "application/json", JsonMapper.shared().writeValueAsBytes(body));
    }
}
