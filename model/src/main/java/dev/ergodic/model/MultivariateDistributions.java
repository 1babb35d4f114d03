package dev.ergodic.model;

import dev.ergodic.model.internal.family.Dirichlet;

/** The part of {@link Distributions} for vectors and matrices. Under a law of vectors, each row of a matrix is one. */
public abstract class MultivariateDistributions extends DiscreteDistributions {
    MultivariateDistributions() {}

    /** The Dirichlet distribution on a simplex. A scalar concentration holds for every element. */
    public static Distribution dirichlet(Expr concentration) {
        return Dirichlet.FAMILY.of(concentration);
    }

    /** The symmetric Dirichlet distribution on a simplex. A concentration of 1 makes it uniform. */
    public static Distribution dirichlet(double concentration) {
        return dirichlet(Real.of(concentration));
    }
}
