package dev.ergodic.core;

import dev.ergodic.core.internal.Require;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Something to sample: a source of evaluators, with the names and maps that turn positions into reported values.
 *
 * <p>Samplers move a <em>position</em> of {@link #dimension()} unconstrained coordinates. Results hold the
 * <em>variables</em> that {@link #names()} lists, in natural units. By default the two are the same. A target is
 * immutable and thread-safe; its evaluators and reporters need not be.
 *
 * @param <T> what an evaluator can do, which decides the samplers that accept this target
 */
public interface Target<T> {
    /** Returns a density as a target that is used on one thread alone, since it may keep scratch arrays. */
    static <D extends LogDensity> Target<D> of(D density) {
        return new DensityTarget<>(() -> density, density.dimension(), false);
    }

    /** Returns an evaluator for the use of one thread at a time. */
    T evaluator();

    /** Returns the number of coordinates in a position. */
    int dimension();

    /** Returns whether the evaluators from separate calls may be used at the same time. */
    default boolean parallel() {
        return true;
    }

    /** Returns the name of every reported variable, such as {@code tau}, {@code theta[0]} or {@code cov[0,1]}. */
    default List<String> names() {
        return IntStream.range(0, dimension()).mapToObj(i -> "x[" + i + "]").toList();
    }

    /** Returns the name of the parameter behind a coordinate, for messages. */
    default String coordinateName(int coordinate) {
        return names().get(coordinate);
    }

    /** Returns whether a variable has one value whatever the position, like the diagonal of a correlation matrix. */
    default boolean isConstant(int variable) {
        return false;
    }

    /** Returns a map from positions to variables, for the use of one thread at a time. */
    default Reporter reporter() {
        return (position, values) -> System.arraycopy(position, 0, values, 0, values.length);
    }

    /** Overwrites {@code position} with a place to try starting from. The runner asks again if it is no good. */
    default void proposeStart(UniformRandomProvider random, double[] position) {
        for (int i = 0; i < position.length; i++) {
            position[i] = 4 * random.nextDouble() - 2;
        }
    }

    /**
     * Returns the position of the given values: every parameter in natural units, in the order of declaration.
     *
     * @throws IllegalArgumentException naming the parameter, if the count is wrong or a value is outside its support
     */
    default double[] positionOf(double[] values) {
        Require.that(
                values.length == dimension(),
                "the start has %d values, but the target has dimension %d",
                values.length,
                dimension());
        for (int i = 0; i < values.length; i++) {
            Require.that(Double.isFinite(values[i]), "the start of x[%d] must be finite, but is %s", i, values[i]);
        }
        return values.clone();
    }

    /**
     * Moves {@code position} so that the named parameters, such as {@code tau} or {@code z}, take the given values.
     *
     * @throws IllegalArgumentException naming the parameter, if it is unknown or its values do not fit it
     */
    default void place(Map<String, double[]> parameters, double[] position) {
        parameters.forEach((name, values) -> {
            Require.that(name.equals("x"), "there is no parameter \"%s\": the only one is \"x\"", name);
            System.arraycopy(positionOf(values), 0, position, 0, position.length);
        });
    }

    /** Returns which term has a non-finite value or gradient at {@code position}, if the target can tell. */
    default Optional<String> explainNonFinite(double[] position) {
        return Optional.empty();
    }

    /** Returns whether the gradient is derived or tested already, so that a run need not check it. */
    default boolean gradientIsTrusted() {
        return false;
    }

    /** Computes the reported variables of a position. */
    @FunctionalInterface
    interface Reporter {
        /** Overwrites {@code values}, one for each of {@link Target#names()}, without allocating. */
        void report(double[] position, double[] values);
    }
}
