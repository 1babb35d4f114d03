package dev.ergodic.model;

import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.family.Dirichlet;
import dev.ergodic.model.internal.family.Elliptical;
import dev.ergodic.model.internal.family.FactorProduct;
import dev.ergodic.model.internal.family.Lkj;
import dev.ergodic.model.internal.family.Multinomial;
import dev.ergodic.model.internal.family.Wishart;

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

    /** The count of each category in independent trials. */
    public static Distribution multinomial(Expr trials, Expr probabilities) {
        return Multinomial.BY_PROBABILITIES.of(trials, vectors(probabilities));
    }

    /** The count of each category in independent trials. */
    public static Distribution multinomial(double trials, Expr probabilities) {
        return multinomial(Real.of(trials), probabilities);
    }

    /** The multinomial distribution whose probabilities are the softmax of {@code logits}. */
    public static Distribution multinomialLogit(Expr trials, Expr logits) {
        return Multinomial.BY_LOGITS.of(trials, vectors(logits));
    }

    /** The multinomial distribution whose probabilities are the softmax of {@code logits}. */
    public static Distribution multinomialLogit(double trials, Expr logits) {
        return multinomialLogit(Real.of(trials), logits);
    }

    private static Mat factor(String family, String argument, Mat matrix) {
        try {
            return matrix.cholesky();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    family + ": the " + argument + " must be symmetric and positive definite (" + e.getMessage() + ")",
                    e);
        }
    }

    private static Expr vectors(Expr chances) {
        RowWise.requireVectors(chances.shape(), "multinomial");
        return chances;
    }

    /** The multivariate normal distribution. */
    public static Distribution multiNormal(Expr mean, Mat covariance) {
        return Elliptical.NORMAL.of(mean, factor("multiNormal", "covariance", covariance));
    }

    /** The multivariate normal distribution. */
    public static Distribution multiNormal(double mean, Mat covariance) {
        return multiNormal(Real.of(mean), covariance);
    }

    /** The multivariate normal distribution, by the Cholesky factor of its covariance. */
    public static Distribution multiNormalCholesky(Expr mean, Mat factor) {
        return Elliptical.NORMAL.of(mean, factor);
    }

    /** The multivariate normal distribution, by the Cholesky factor of its covariance. */
    public static Distribution multiNormalCholesky(double mean, Mat factor) {
        return multiNormalCholesky(Real.of(mean), factor);
    }

    /** The multivariate t distribution. */
    public static Distribution multiStudentT(Expr degreesOfFreedom, Expr location, Mat scale) {
        return Elliptical.STUDENT_T.of(degreesOfFreedom, location, factor("multiStudentT", "scale", scale));
    }

    /** The multivariate t distribution. */
    public static Distribution multiStudentT(Expr degreesOfFreedom, double location, Mat scale) {
        return multiStudentT(degreesOfFreedom, Real.of(location), scale);
    }

    /** The multivariate t distribution. */
    public static Distribution multiStudentT(double degreesOfFreedom, Expr location, Mat scale) {
        return multiStudentT(Real.of(degreesOfFreedom), location, scale);
    }

    /** The multivariate t distribution. */
    public static Distribution multiStudentT(double degreesOfFreedom, double location, Mat scale) {
        return multiStudentT(Real.of(degreesOfFreedom), Real.of(location), scale);
    }

    /** The multivariate t distribution, by the Cholesky factor of its scale matrix. */
    public static Distribution multiStudentTCholesky(Expr degreesOfFreedom, Expr location, Mat factor) {
        return Elliptical.STUDENT_T.of(degreesOfFreedom, location, factor);
    }

    /** The multivariate t distribution, by the Cholesky factor of its scale matrix. */
    public static Distribution multiStudentTCholesky(Expr degreesOfFreedom, double location, Mat factor) {
        return multiStudentTCholesky(degreesOfFreedom, Real.of(location), factor);
    }

    /** The multivariate t distribution, by the Cholesky factor of its scale matrix. */
    public static Distribution multiStudentTCholesky(double degreesOfFreedom, Expr location, Mat factor) {
        return multiStudentTCholesky(Real.of(degreesOfFreedom), location, factor);
    }

    /** The multivariate t distribution, by the Cholesky factor of its scale matrix. */
    public static Distribution multiStudentTCholesky(double degreesOfFreedom, double location, Mat factor) {
        return multiStudentTCholesky(Real.of(degreesOfFreedom), Real.of(location), factor);
    }

    /** The law of a correlation matrix whose density grows as its determinant to the power shape − 1. */
    public static Distribution lkj(Expr shape) {
        return FactorProduct.LKJ.of(shape);
    }

    /** The law of a correlation matrix whose density grows as its determinant to the power shape − 1. */
    public static Distribution lkj(double shape) {
        return lkj(Real.of(shape));
    }

    /** The law of the Cholesky factor of an {@code lkj} matrix. */
    public static Distribution lkjCholesky(Expr shape) {
        return Lkj.FAMILY.of(shape);
    }

    /** The law of the Cholesky factor of an {@code lkj} matrix. */
    public static Distribution lkjCholesky(double shape) {
        return lkjCholesky(Real.of(shape));
    }

    /** The Wishart distribution of a positive definite matrix. */
    public static Distribution wishart(Expr degreesOfFreedom, Mat scale) {
        return FactorProduct.WISHART.of(degreesOfFreedom, factor("wishart", "scale", scale));
    }

    /** The Wishart distribution of a positive definite matrix. */
    public static Distribution wishart(double degreesOfFreedom, Mat scale) {
        return wishart(Real.of(degreesOfFreedom), scale);
    }

    /** The law of the Cholesky factor of a Wishart matrix, by the factor of its scale. */
    public static Distribution wishartCholesky(Expr degreesOfFreedom, Mat factor) {
        return Wishart.PLAIN.of(degreesOfFreedom, factor);
    }

    /** The law of the Cholesky factor of a Wishart matrix, by the factor of its scale. */
    public static Distribution wishartCholesky(double degreesOfFreedom, Mat factor) {
        return wishartCholesky(Real.of(degreesOfFreedom), factor);
    }

    /** The inverse Wishart distribution of a positive definite matrix. */
    public static Distribution inverseWishart(Expr degreesOfFreedom, Mat scale) {
        return FactorProduct.INVERSE_WISHART.of(degreesOfFreedom, factor("inverseWishart", "scale", scale));
    }

    /** The inverse Wishart distribution of a positive definite matrix. */
    public static Distribution inverseWishart(double degreesOfFreedom, Mat scale) {
        return inverseWishart(Real.of(degreesOfFreedom), scale);
    }

    /** The law of the Cholesky factor of an inverse Wishart matrix, by the factor of its scale. */
    public static Distribution inverseWishartCholesky(Expr degreesOfFreedom, Mat factor) {
        return Wishart.INVERSE.of(degreesOfFreedom, factor);
    }

    /** The law of the Cholesky factor of an inverse Wishart matrix, by the factor of its scale. */
    public static Distribution inverseWishartCholesky(double degreesOfFreedom, Mat factor) {
        return inverseWishartCholesky(Real.of(degreesOfFreedom), factor);
    }
}
