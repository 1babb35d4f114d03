package dev.ergodic.samplers.tempering;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.internal.Require;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** A target whose evaluators are paths to the densities of another. */
record PathTarget<D extends LogDensity>(
        Target<? extends D> target, @Nullable Reference reference) implements Target<TemperingPath<D>> {
    PathTarget {
        if (reference != null) {
            Require.that(
                    reference.dimension() == target.dimension(),
                    "the reference has dimension %d, but the target has %d",
                    reference.dimension(),
                    target.dimension());
        }
    }

    @Override
    public TemperingPath<D> evaluator() {
        return new GeometricPath<>(target.evaluator(), reference);
    }

    @Override
    public void proposeStart(UniformRandomProvider random, double[] position) {
        if (reference == null) {
            target.proposeStart(random, position);
        } else {
            reference.draw(random, position);
        }
    }

    @Override
    public int dimension() {
        return target.dimension();
    }

    @Override
    public boolean parallel() {
        return target.parallel();
    }

    @Override
    public List<String> names() {
        return target.names();
    }

    @Override
    public String coordinateName(int coordinate) {
        return target.coordinateName(coordinate);
    }

    @Override
    public boolean isConstant(int variable) {
        return target.isConstant(variable);
    }

    @Override
    public Reporter reporter() {
        return target.reporter();
    }

    @Override
    public double[] positionOf(double[] values) {
        return target.positionOf(values);
    }

    @Override
    public void place(Map<String, double[]> parameters, double[] position) {
        target.place(parameters, position);
    }

    @Override
    public Optional<String> explainNonFinite(double[] position) {
        return target.explainNonFinite(position);
    }

    @Override
    public boolean gradientIsTrusted() {
        return target.gradientIsTrusted();
    }
}
