package dev.ergodic.examples.gallery;

import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The samplers and targets on show. Immutable: {@code with} returns a larger gallery. */
public final class Gallery {
    /** The port of the {@code gallery} command, to which the tour's page links. */
    public static final int DEFAULT_PORT = 8642;

    final Map<String, Exhibit> exhibits;
    final Map<String, Landscape> landscapes;

    private Gallery(Map<String, Exhibit> exhibits, Map<String, Landscape> landscapes) {
        this.exhibits = exhibits;
        this.landscapes = landscapes;
    }

    /** Returns the library's samplers and its targets in the plane. */
    public static Gallery standard() {
        Gallery gallery = new Gallery(Map.of(), Map.of())
                .with(
                        "Independent draws",
                        CloudExhibits.independent().stream()
                                .map(exhibit -> exhibit.speed(250))
                                .toList())
                .with("Chains without gradients", ChainExhibits.gradientFree())
                .with("Chains with gradients", ChainExhibits.hamiltonian())
                .with("Chains without a test", ChainExhibits.approximate())
                .with("Stochastic gradients", ChainExhibits.stochasticGradient())
                .with("Populations", CloudExhibits.populations())
                .with("Interacting particles", CloudExhibits.particles())
                .with("Climbs and fits", CloudExhibits.fits());
        for (KnownTarget<?> target : List.of(
                Targets.banana(),
                Targets.standard(),
                Targets.bell(2),
                Targets.ridge(),
                Targets.skewed(2),
                Targets.squiggle(),
                Targets.funnel(),
                Targets.multimodal(),
                Targets.unequalModes(2),
                Targets.donut(),
                Targets.flower(),
                Targets.swissRoll(),
                Targets.quarterDisc(),
                Targets.twoDiscs(),
                Targets.regression())) {
            gallery = gallery.with(new Landscape(target.name().replaceFirst("\\(.*", ""), target));
        }
        return gallery;
    }

    /** Returns the address of a sampler on a target, as the {@code gallery} command serves it by default. */
    public static String address(String sampler, String target) {
        return GalleryServer.origin(DEFAULT_PORT) + "/?sampler=" + sampler + "&target=" + target;
    }

    /** Adds a sampler, under a name that is not yet taken. */
    public Gallery with(Exhibit exhibit) {
        return new Gallery(plus(exhibits, exhibit.name(), exhibit), landscapes);
    }

    /** Adds a target in the plane. Errors are measured by its statistics, so it needs at least one. */
    public Gallery with(KnownTarget<?> target) {
        return with(new Landscape(target.name(), target));
    }

    /**
     * Serves the page on 127.0.0.1 until the server is closed.
     *
     * @param port from 1024 to 65535, or 0 for any that is free
     * @throws IOException if the port is taken
     */
    public GalleryServer serve(int port) throws IOException {
        if (port != 0 && (port < 1024 || port > 65_535)) {
            throw new IllegalArgumentException("the port must be 0 or from 1024 to 65535, but is " + port);
        }
        return new GalleryServer(this, port);
    }

    Map<String, Object> catalogue() {
        List<Landscape> all = List.copyOf(landscapes.values());
        return Map.of(
                "targets", landscapes.keySet(),
                "samplers",
                        exhibits.values().stream()
                                .map(exhibit -> exhibit.describe(all))
                                .toList());
    }

    private Gallery with(String family, List<Exhibit> members) {
        Gallery gallery = this;
        for (Exhibit exhibit : members) {
            gallery = gallery.with(exhibit.in(family));
        }
        return gallery;
    }

    private Gallery with(Landscape landscape) {
        return new Gallery(exhibits, plus(landscapes, landscape.name, landscape));
    }

    private static <T> Map<String, T> plus(Map<String, T> known, String name, T addition) {
        Map<String, T> larger = new LinkedHashMap<>(known);
        if (larger.put(name, addition) != null) {
            throw new IllegalArgumentException("the gallery already has one named " + name);
        }
        return larger;
    }
}
