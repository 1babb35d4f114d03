package dev.ergodic.examples.gallery;

import dev.ergodic.targets.KnownTarget;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A control on the page, and the bounds that the server holds its value to. Immutable. */
public final class Setting {
    private enum Kind {
        LINEAR,
        LOGARITHMIC,
        WHOLE,
        SWITCH
    }

    private record Range(Kind kind, double min, double max, double initial) {}

    private final String name;
    private final String label;
    private final Range range;
    private final String overriddenBy;
    private final Predicate<KnownTarget<?>> targets;

    private Setting(String name, String label, Range range, String overriddenBy, Predicate<KnownTarget<?>> targets) {
        this.name = name;
        this.label = label;
        this.range = range;
        this.overriddenBy = overriddenBy;
        this.targets = targets;
    }

    /** Returns a slider. The name is its key in a {@link Scene} and in the page's address. */
    public static Setting slider(String name, String label, double min, double max, double initial) {
        return of(name, label, new Range(Kind.LINEAR, min, max, initial));
    }

    /** Returns a slider on a logarithmic scale. */
    public static Setting logSlider(String name, String label, double min, double max, double initial) {
        if (min <= 0) {
            throw new IllegalArgumentException(name + " needs a positive min on a logarithmic scale, but has " + min);
        }
        return of(name, label, new Range(Kind.LOGARITHMIC, min, max, initial));
    }

    /** Returns a slider for whole numbers. */
    public static Setting count(String name, String label, int min, int max, int initial) {
        return of(name, label, new Range(Kind.WHOLE, min, max, initial));
    }

    /** Returns a switch, whose value is 0 or 1. */
    public static Setting toggle(String name, String label, boolean initial) {
        return of(name, label, new Range(Kind.SWITCH, 0, 1, initial ? 1 : 0));
    }

    /** Greys this control out while that switch is on. */
    public Setting unless(String toggle) {
        return new Setting(name, label, range, toggle, targets);
    }

    Setting onlyOn(Predicate<KnownTarget<?>> suitable) {
        return new Setting(name, label, range, overriddenBy, suitable);
    }

    String name() {
        return name;
    }

    double valueIn(Query query) {
        boolean whole = range.kind() == Kind.WHOLE || range.kind() == Kind.SWITCH;
        return query.number(name, range.min(), range.max(), whole, range.initial());
    }

    Map<String, Object> describe(List<Landscape> landscapes) {
        return Map.of(
                "name", name,
                "label", label,
                "kind", range.kind(),
                "min", range.min(),
                "max", range.max(),
                "initial", range.initial(),
                "unless", overriddenBy,
                "targets", Landscape.namesOf(landscapes, targets));
    }

    private static Setting of(String name, String label, Range range) {
        if (!name.matches("\\w+") || List.of("sampler", "target", "seed").contains(name)) {
            throw new IllegalArgumentException(
                    "a setting's name must be one word, other than sampler, target and seed, but is \"" + name + "\"");
        }
        boolean ordered = range.min() <= range.initial() && range.initial() <= range.max();
        if (!ordered || !Double.isFinite(range.max() - range.min())) {
            throw new IllegalArgumentException(name + " needs finite bounds with its initial value between them");
        }
        return new Setting(name, label, range, "", _ -> true);
    }
}
