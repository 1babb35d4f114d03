package dev.ergodic.examples.gallery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.net.URI;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of a test's own server. It writes its requests by hand, since HTTP clients will not set a Host. */
record Visitor(URI address) {
    record Answer(int status, String head, String body) {
        JsonNode json() {
            assertThat(status).as(body).isEqualTo(200);
            return JsonMapper.shared().readTree(body);
        }
    }

    Answer ask(String request) throws IOException {
        return ask(request, "Host: " + address.getAuthority());
    }

    Answer ask(String request, String headers) throws IOException {
        try (Socket socket = new Socket(address.getHost(), address.getPort())) {
            socket.getOutputStream().write((request + " HTTP/1.1\r\n" + headers + "\r\n\r\n").getBytes(UTF_8));
            String[] parts = new String(socket.getInputStream().readAllBytes(), UTF_8).split("\r\n\r\n", 2);
            return new Answer(Integer.parseInt(parts[0].substring(9, 12)), parts[0], parts[1]);
        }
    }

    String start(String query) throws IOException {
        return "/api/runs/" + ask("POST /api/runs?" + query).json().get("id").asString();
    }

    JsonNode advance(String run, int iterations) throws IOException {
        return ask("POST " + run + "?iterations=" + iterations).json();
    }

    /** Returns the report, appraised, once there have been this many iterations after warm-up or the run has ended. */
    JsonNode advanceTo(String run, int iterations) throws IOException {
        JsonNode report = advance(run, 1);
        while (made(report) < iterations && !report.get("ended").asBoolean()) {
            report = advance(run, Math.min(1000, iterations - made(report)));
        }
        return advance(run, 0);
    }

    static int made(JsonNode report) {
        return report.at("/totals/iterations").asInt();
    }
}
