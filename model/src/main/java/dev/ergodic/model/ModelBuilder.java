package dev.ergodic.model;

import dev.ergodic.core.Require;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Declares the parts of a model, inside {@link Model#of}. A mistake fails at once with an {@link
 * IllegalArgumentException} that names the part.
 */
public final class ModelBuilder {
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
        reported.put(name, value);
        return value;
    }

    /** States that one number was drawn from {@code distribution}. */
    public void observe(String name, Distribution distribution, double value) {
        observe(name, distribution, Expr.of(Node.constant(value)));
    }

    /** States that one number was drawn from {@code distribution}, with no name, as suits the body of a loop. */
    public void observe(Distribution distribution, double value) {
        requireOpen();
        add("observation " + observations.size(), distribution, Expr.of(Node.constant(value)));
    }

    /** States that the data were drawn from {@code distribution}. They are copied. */
    public void observe(String name, Distribution distribution, double[] values) {
        observe(name, distribution, Expr.of(Node.constant(values.clone())));
    }

    /** States that the data were drawn from {@code distribution}. They are copied. */
    public void observe(String name, Distribution distribution, int[] values) {
        observe(name, distribution, Vec.of(values));
    }

    /** States that the data, given as rows, were drawn from {@code distribution}. They are copied. */
    public void observe(String name, Distribution distribution, double[][] values) {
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
        try {
            distribution.checkShape(value.shape());
            String violation = Distribution.violation(name, value, distribution.support());
            if (violation != null) {
                throw new IllegalArgumentException("under " + distribution + ", " + violation);
            }
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException("observed \"" + name + "\": " + e.getMessage(), e);
        }
        observations.add(new Observation(name, distribution, value));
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
        return new ModelGraph(parameters, observations, reported, dimension);
    }
}
