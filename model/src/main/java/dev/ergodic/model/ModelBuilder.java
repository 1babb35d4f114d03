package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Declares the parts of a model, inside {@link Model#of}. A mistake fails at once with an {@link
 * IllegalArgumentException} that names the part.
 *
 * <p>An array of data may be null. The model then cannot be fitted, and serves to {@link Model#predict predict} them.
 */
public final class ModelBuilder {
    final Predicted predicted = new Predicted();

    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Observation> observations = new ArrayList<>();
    private final Map<String, Expr> reported = new LinkedHashMap<>();
    private final Set<String> names = new HashSet<>();
    private int dimension;
    private boolean finished;

    ModelBuilder() {}

    /** Declares a scalar parameter. The support of its prior is its constraint. */
    public Real param(String name, Distribution prior) {
        return (Real) declare(name, Shape.SCALAR, prior);
    }

    /** Declares a vector parameter. A univariate prior applies to each element independently. */
    public Vec params(String name, int length, Distribution prior) {
        Require.that(length >= 0, "parameter \"%s\": the length must not be negative, but is %d", name, length);
        return (Vec) declare(name, Shape.vector(length), prior);
    }

    /** Declares a matrix parameter. A univariate prior applies to each element independently. */
    public Mat params(String name, int rows, int columns, Distribution prior) {
        Require.that(rows >= 0 && columns >= 0, "parameter \"%s\": a matrix cannot be %d x %d", name, rows, columns);
        return (Mat) declare(name, Shape.matrix(rows, columns), prior);
    }

    private Expr declare(String name, Shape shape, Distribution prior) {
        claim(name);
        try {
            prior.checkShape(shape);
            Constraint constraint = prior.support();
            Node free = Node.variable(constraint.freeShape(shape));
            Constraint.Mapped mapped = constraint.constrain(Expr.of(free), shape);
            parameters.add(
                    new Parameter(name, prior, constraint, free, dimension, mapped.value(), mapped.logJacobian()));
            dimension += free.size();
            reported.put(name, mapped.value());
            return mapped.value();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("parameter \"" + name + "\": " + e.getMessage(), e);
        }
    }

    /** Reports {@code value} with every draw, under {@code name}, and returns it. */
    public <E extends Expr> E record(String name, E value) {
        claim(name);
        if (predicted.isUsedBy(List.of(value.node()))) {
            predicted.recorded.add(new Observation(name, null, value));
        } else {
            reported.put(name, value);
        }
        return value;
    }

    /** States that one number was drawn from {@code distribution}. */
    public void observe(String name, Distribution distribution, double value) {
        observe(name, distribution, Expr.of(Node.constant(value)));
    }

    /** States that one number was drawn from {@code distribution}, with no name, as suits the body of a loop. */
    public void observe(Distribution distribution, double value) {
        requireOpen();
        add(Observation.UNNAMED + observations.size(), distribution, Expr.of(Node.constant(value)));
    }

    /** States that the data were drawn from {@code distribution}. They are copied. */
    public void observe(String name, Distribution distribution, double @Nullable [] values) {
        if (values == null) {
            observeNothing(name, distribution, 1);
        } else {
            observe(name, distribution, Expr.of(Node.constant(values.clone())));
        }
    }

    /** States that the data were drawn from {@code distribution}. They are copied. */
    public void observe(String name, Distribution distribution, int @Nullable [] values) {
        if (values == null) {
            observeNothing(name, distribution, 1);
        } else {
            observe(name, distribution, Vec.of(values));
        }
    }

    /** States that the data, given as rows, were drawn from {@code distribution}. They are copied. */
    public void observe(String name, Distribution distribution, double @Nullable [][] values) {
        if (values == null) {
            observeNothing(name, distribution, 2);
            return;
        }
        Mat matrix;
        try {
            matrix = Mat.of(values);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("observed \"" + name + "\": " + e.getMessage(), e);
        }
        observe(name, distribution, matrix);
    }

    /** Adds the log density of {@code value} to the likelihood. If it depends on parameters, no Jacobian is added. */
    public void observe(String name, Distribution distribution, Expr value) {
        claim(name);
        add(name, distribution, value);
    }

    private void add(String name, Distribution distribution, Expr value) {
        observations.add(Observation.checked(name, distribution, value));
    }

    private void observeNothing(String name, Distribution distribution, int rank) {
        claim(name);
        predicted.drawInPlaceOfData(name, distribution, rank);
    }

    /**
     * Declares a number that has not been seen, for {@link Model#predict} to draw. It has no part in the fit, and only
     * later predictions and recorded values may use it.
     */
    public Real predict(String name, Distribution distribution) {
        return (Real) predict(name, Shape.SCALAR, distribution);
    }

    /** Declares a vector that has not been seen: see {@link #predict(String, Distribution)}. */
    public Vec predict(String name, int length, Distribution distribution) {
        Require.that(length >= 0, "predicted \"%s\": the length must not be negative, but is %d", name, length);
        return (Vec) predict(name, Shape.vector(length), distribution);
    }

    /** Declares a matrix that has not been seen: see {@link #predict(String, Distribution)}. */
    public Mat predict(String name, int rows, int columns, Distribution distribution) {
        Require.that(rows >= 0 && columns >= 0, "predicted \"%s\": a matrix cannot be %d x %d", name, rows, columns);
        return (Mat) predict(name, Shape.matrix(rows, columns), distribution);
    }

    private Expr predict(String name, Shape shape, Distribution distribution) {
        claim(name);
        return predicted.draw(name, distribution, shape).value();
    }

    /** Adds every element of {@code logLikelihood} to the log likelihood. */
    public void factor(Expr logLikelihood) {
        requireOpen();
        observations.add(new Observation("factor " + observations.size(), null, logLikelihood));
    }

    /** Adds every element of {@code logLikelihood} to the log likelihood, under a name for messages. */
    public void factor(String name, Expr logLikelihood) {
        claim(name);
        observations.add(new Observation(name, null, logLikelihood));
    }

    private void claim(String name) {
        requireOpen();
        Require.that(!name.isBlank(), "a name must not be blank");
        Require.that(names.add(name), "the name \"%s\" is used twice", name);
    }

    private void requireOpen() {
        if (finished) {
            throw new IllegalStateException("a model cannot be changed after Model.of has returned");
        }
    }

    ModelGraph finish() {
        finished = true;
        Require.that(dimension > 0, "a model needs at least one parameter");
        predicted.requireUnusedBy(parameters, observations);
        return new ModelGraph(parameters, observations, reported, dimension);
    }
}
