package dev.ergodic.examples.gallery;

import dev.ergodic.core.LogDensity;
import dev.ergodic.targets.KnownTarget;
import java.util.Map;

/** What is chosen on the page: a target, and a value within its bounds for each {@link Setting}. */
public final class Scene {
    final Landscape landscape;
    private final Map<String, Double> values;

    Scene(Landscape landscape, Map<String, Double> values) {
        this.landscape = landscape;
        this.values = values;
    }

    /** Returns the target, whose evaluators must have this ability. */
    @SuppressWarnings("unchecked") // Checked on an evaluator.
    public <D extends LogDensity> KnownTarget<D> target(Class<D> ability) {
        KnownTarget<?> target = landscape.target;
        if (!ability.isInstance(target.evaluator())) {
            throw new IllegalArgumentException(target + " is no " + ability.getSimpleName());
        }
        return (KnownTarget<D>) target;
    }

    /** Returns the value of a slider. */
    public double get(String setting) {
        Double value = values.get(setting);
        if (value == null) {
            throw new IllegalArgumentException("there is no setting " + setting + ", only " + values.keySet());
        }
        return value;
    }

    /** Returns the value of a slider for whole numbers. */
    public int count(String setting) {
        return (int) get(setting);
    }

    /** Returns whether a switch is on. */
    public boolean on(String setting) {
        return get(setting) == 1;
    }
}
