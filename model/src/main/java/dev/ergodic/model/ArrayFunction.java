package dev.ergodic.model;

import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Opaque;

/**
 * A Java function of arrays with a hand-written reverse derivative, for use inside a model.
 *
 * <p>Values are flat, row after row. The function is immutable and may be shared between threads; each thread has an
 * {@link Evaluation} of its own. Samplers that need second derivatives refuse a model that uses one.
 */
public interface ArrayFunction {
    /** Returns the name to use in messages. */
    String name();

    /**
     * Returns the shape of the result.
     *
     * @throws IllegalArgumentException if the arguments do not fit
     */
    Shape shape(Shape[] arguments);

    /** Returns a new evaluation for arguments of the given shapes, with whatever scratch space it needs. */
    Evaluation evaluation(Shape[] arguments);

    /** Returns the result as an expression: a {@link Real}, a {@link Vec} or a {@link Mat}, according to its shape. */
    default Expr of(Expr... arguments) {
        return Expr.of(Node.of(new Opaque(this), Vec.nodes(arguments)));
    }

    /** One thread's use of a function at one place in a model. It should not allocate, and must not change its arguments. */
    interface Evaluation {
        /** Overwrites {@code result}: with NaN, where there is none. */
        void forward(double[][] arguments, double[] result);

        /**
         * Adds Σᵢ {@code resultAdjoint[i]}·∂result[i]/∂arguments[k][j] to {@code argumentAdjoints[k][j]}, which arrives
         * as zero. The adjoints of constant arguments are ignored. This follows {@link #forward} on the same
         * arguments, so it may read what that left in scratch space.
         */
        void reverse(double[][] arguments, double[] result, double[] resultAdjoint, double[][] argumentAdjoints);
    }
}
