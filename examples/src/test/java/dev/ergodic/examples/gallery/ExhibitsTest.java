package dev.ergodic.examples.gallery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Sampling;
import dev.ergodic.examples.tour.Tour;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.targets.Targets;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

@Timeout(120)
class ExhibitsTest {
    private static GalleryServer server;
    private static Visitor visitor;

    @BeforeAll
    static void start() throws IOException {
        server = Gallery.standard().serve(0);
        visitor = new Visitor(server.address());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    static Stream<String> samplers() {
        return Gallery.standard().exhibits.keySet().stream().filter(name -> !name.equals("PosteriorMode"));
    }

    @Test
    void theDrawsAndTheEssAreTheLibrarys() throws IOException {
        Chains fit = Sampling.of(Targets.banana())
                .using(Nuts.defaults())
                .chains(1)
                .draws(200)
                .seed(5)
                .run();
        String run = visitor.start("sampler=Nuts&target=banana&seed=5");
        List<Double> xs = new ArrayList<>();
        while (xs.size() < 200) {
            visitor.advance(run, Math.min(37, 200 - xs.size()))
                    .at("/news/draws")
                    .forEach(draw -> xs.add(draw.get(0).asDouble()));
        }
        assertThat(xs.stream().mapToDouble(x -> x).toArray()).isEqualTo(fit.pooled("x[0]"));
        assertThat(visitor.advance(run, 0).at("/appraisal/ess").asDouble())
                .isEqualTo(Math.min(
                        fit.summary().get("x[0]").essBulk(),
                        fit.summary().get("x[1]").essBulk()));
    }

    /** A sampler that works is within 0.1 or so by then, and one that stands still is at about 1. */
    @Tag("slow")
    @ParameterizedTest
    @MethodSource("samplers")
    void everySamplerFindsANormalTargetWithItsInitialSettings(String sampler) throws IOException {
        JsonNode report = visitor.advanceTo(visitor.start("target=standard&sampler=" + sampler), 10_000);
        assertThat(report.get("failure").asString()).isEmpty();
        assertThat(report.at("/totals/error").asDouble()).isLessThan(0.35);
    }

    @Tag("slow")
    @Test
    void everyPairOnOfferRuns() throws IOException {
        for (JsonNode sampler : visitor.ask("GET /api/catalogue").json().get("samplers")) {
            for (JsonNode target : sampler.get("targets")) {
                String scene = "sampler=" + sampler.at("/label/name").asString() + "&target=" + target.asString();
                JsonNode report = visitor.advanceTo(visitor.start(scene), 2);
                assertThat(report.get("failure").asString()).as(scene).isEmpty();
                assertThat(Visitor.made(report)).as(scene).isBetween(1, 2);
            }
        }
    }

    @Test
    void everyLinkOfTheTourLeadsToAScene() throws IOException {
        assertThat(Tour.galleryAddresses()).hasSameSizeAs(Tour.chapters());
        for (String address : Tour.galleryAddresses()) {
            assertThat(visitor.start(address.substring(address.indexOf('?') + 1)))
                    .isNotEmpty();
        }
    }

    /**
     * SGLD on N(0, I) has the variance (2 + hσ²)/(2 − h). The 20,000 draws of two coordinates, with a lag-one
     * correlation of ½, estimate it to 0.9%; the made-up rows' own variance is off by 2% or so. The bound is 4 times both.
     */
    @Test
    void theNoiseSliderSetsTheNoiseOfTheGradient() throws IOException {
        for (int noise : new int[] {0, 4}) {
            String run = visitor.start("sampler=Sgld&target=standard&stepSize=0.5&noise=" + noise);
            double squares = 0;
            JsonNode report;
            do {
                report = visitor.advance(run, 1000);
                for (JsonNode draw : report.at("/news/draws")) {
                    squares += Math.pow(draw.get(0).asDouble(), 2)
                            + Math.pow(draw.get(1).asDouble(), 2);
                }
            } while (!report.get("ended").asBoolean());
            double expected = (2 + 0.5 * noise * noise) / 1.5;
            assertThat(squares / 2 / Exhibit.DRAWS).isCloseTo(expected, within(0.09 * expected));
        }
    }

    @Test
    void theErrorIsTheWeightedMissInStandardDeviations() {
        Landscape landscape = new Landscape("standard", Targets.standard());
        ErrorGauge exact = new ErrorGauge(landscape);
        ErrorGauge reweighted = new ErrorGauge(landscape);
        ErrorGauge shifted = new ErrorGauge(landscape);
        for (double[] x : landscape.target.draws(40_000, 2)) {
            exact.add(x, 0);
            double[] off = {x[0] + 0.5, x[1]};
            shifted.add(off, 0);
            reweighted.add(off, 1000 - 0.5 * x[0]);
        }
        // Five times the 1/√n of exact draws.
        assertThat(exact.error()).isLessThan(0.025);
        assertThat(reweighted.error()).isLessThan(0.03);
        assertThat(shifted.error()).isGreaterThan(0.15);
    }
}
