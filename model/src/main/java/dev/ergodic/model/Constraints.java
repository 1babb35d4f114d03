package dev.ergodic.model;

import dev.ergodic.model.internal.constraint.CorrelationFactor;
import dev.ergodic.model.internal.constraint.CovarianceFactor;
import dev.ergodic.model.internal.constraint.Increasing;
import dev.ergodic.model.internal.constraint.PositiveDefinite;
import dev.ergodic.model.internal.constraint.Simplex;
import dev.ergodic.model.internal.constraint.ZeroSum;

/**
 * The constraints on whole vectors and matrices. A prior usually brings its own; name one here for {@link
 * Distribution#restrictedTo}, or as the support of a new {@link Family}. For single numbers see {@link Bounds}.
 *
 * <p>A constraint on vectors holds for each row of a matrix.
 */
public final class Constraints {
    /** Vectors whose elements increase. */
    public static final Constraint ORDERED = new Increasing(Bounds.REAL);

    /** Vectors whose elements are positive and increase. */
    public static final Constraint POSITIVE_ORDERED = new Increasing(Bounds.POSITIVE);

    /** Vectors of probabilities that sum to one. A density on them is that of all elements but the last. */
    public static final Constraint SIMPLEX = Simplex.SET;

    /** Vectors that sum to zero. A density on them is per unit of volume within that plane. */
    public static final Constraint SUM_TO_ZERO = ZeroSum.SET;

    /** Cholesky factors of correlation matrices. A density on them is that of the elements below the diagonal. */
    public static final Constraint CHOLESKY_CORRELATION = CorrelationFactor.SET;

    /** Matrices with zeros above a positive diagonal, and no more columns than rows. */
    public static final Constraint CHOLESKY_COVARIANCE = CovarianceFactor.SET;

    /** Correlation matrices. A density on them is that of the elements below the diagonal. */
    public static final Constraint CORRELATION = PositiveDefinite.CORRELATION;

    /** Symmetric positive definite matrices. A density on them is that of the lower triangle. */
    public static final Constraint COVARIANCE = PositiveDefinite.COVARIANCE;

    private Constraints() {}
}
