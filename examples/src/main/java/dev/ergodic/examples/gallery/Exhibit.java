package dev.ergodic.examples.gallery;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.targets.KnownTarget;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** A sampler as the gallery offers it: its name, its controls, and how to make a run of them. Immutable. */
public final class Exhibit {
    /** A run ends after this many draws, which bounds its memory. */
    static final int DRAWS = 20_000;

    /** The speed is the iterations a second at which the page starts to play. */
    private record Label(String name, String title, String family, String about, int speed, boolean noisy) {}

    private final Label label;
    private final Predicate<KnownTarget<?>> targets;
    private final List<Setting> settings;
    private final Function<Scene, Plan<?>> planner;

    private Exhibit(
            Label label, Predicate<KnownTarget<?>> targets, List<Setting> settings, Function<Scene, Plan<?>> planner) {
        this.label = label;
        this.targets = targets;
        this.settings = settings;
        this.planner = planner;
    }

    /** Offers a sampler on every target that has the ability which it needs, for 20,000 draws after its warm-up. */
    public static <D extends LogDensity> Exhibit of(
            String name, Class<D> needs, Function<Scene, Sampler<? super D, ?>> sampler) {
        return ofPlan(
                name,
                needs,
                scene -> Sampling.of(scene.target(needs))
                        .using(sampler.apply(scene))
                        .draws(DRAWS));
    }

    /** Offers any plan on the scene's target. The gallery sets its chains (1), seed, observer, listener and executor. */
    public static Exhibit ofPlan(String name, Class<? extends LogDensity> needs, Function<Scene, Plan<?>> planner) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("an exhibit needs a name");
        }
        Label label = new Label(name, name, "Yours", "", 4, false);
        return new Exhibit(label, target -> needs.isInstance(target.evaluator()), List.of(), planner);
    }

    /** Gives the title in the menu, and a sentence or two on what to watch for. Both are plain text. */
    public Exhibit about(String title, String text) {
        return labelled(new Label(name(), title, label.family(), text, label.speed(), label.noisy()));
    }

    /** Adds controls. */
    public Exhibit with(Setting... more) {
        List<Setting> all = Stream.concat(settings.stream(), Stream.of(more)).toList();
        if (all.stream().map(Setting::name).distinct().count() < all.size()) {
            throw new IllegalArgumentException("two settings of " + name() + " have the same name");
        }
        return new Exhibit(label, targets, all, planner);
    }

    Exhibit in(String family) {
        return labelled(new Label(name(), label.title(), family, label.about(), label.speed(), label.noisy()));
    }

    Exhibit speed(int perSecond) {
        return labelled(new Label(name(), label.title(), label.family(), label.about(), perSecond, label.noisy()));
    }

    Exhibit onNoisyGradients() {
        return labelled(new Label(name(), label.title(), label.family(), label.about(), label.speed(), true));
    }

    Exhibit onlyOn(Predicate<KnownTarget<?>> suitable) {
        return new Exhibit(label, targets.and(suitable), settings, planner);
    }

    String name() {
        return label.name();
    }

    /** Takes this exhibit's settings from a request, which must hold nothing else. */
    Plan<?> plan(Landscape landscape, Query query) {
        if (!targets.test(landscape.target)) {
            throw new IllegalArgumentException(name() + " cannot run on " + landscape.name);
        }
        Map<String, Double> values = new LinkedHashMap<>();
        settings.forEach(setting -> values.put(setting.name(), setting.valueIn(query)));
        query.requireNoMore();
        return planner.apply(new Scene(landscape, values));
    }

    Map<String, Object> describe(List<Landscape> landscapes) {
        return Map.of(
                "label", label,
                "targets", Landscape.namesOf(landscapes, targets),
                "settings",
                        settings.stream()
                                .map(setting -> setting.describe(landscapes))
                                .toList());
    }

    private Exhibit labelled(Label changed) {
        return new Exhibit(changed, targets, settings, planner);
    }
}
