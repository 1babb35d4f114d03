package dev.ergodic.model;

import dev.ergodic.model.internal.family.Beta;
import dev.ergodic.model.internal.family.Cauchy;
import dev.ergodic.model.internal.family.Exponential;
import dev.ergodic.model.internal.family.Flat;
import dev.ergodic.model.internal.family.Gamma;
import dev.ergodic.model.internal.family.Half;
import dev.ergodic.model.internal.family.InverseGamma;
import dev.ergodic.model.internal.family.LogNormal;
import dev.ergodic.model.internal.family.Normal;
import dev.ergodic.model.internal.family.StudentT;
import dev.ergodic.model.internal.family.Uniform;

/** The part of {@link Distributions} for real values. */
public abstract class ContinuousDistributions {
    ContinuousDistributions() {}

    /** The improper, constant density on the real line. Truncate it to give a parameter bounds and nothing else. */
    public static Distribution flat() {
        return Flat.FAMILY.of();
    }

    /** The normal distribution, by its mean and standard deviation. */
    public static Distribution normal(Expr mean, Expr sd) {
        return Normal.FAMILY.of(mean, sd);
    }

    /** The normal distribution, by its mean and standard deviation. */
    public static Distribution normal(Expr mean, double sd) {
        return normal(mean, Real.of(sd));
    }

    /** The normal distribution, by its mean and standard deviation. */
    public static Distribution normal(double mean, Expr sd) {
        return normal(Real.of(mean), sd);
    }

    /** The normal distribution, by its mean and standard deviation. */
    public static Distribution normal(double mean, double sd) {
        return normal(Real.of(mean), Real.of(sd));
    }

    /** The positive half of normal(0, scale). */
    public static Distribution halfNormal(Expr scale) {
        return Half.NORMAL.of(scale);
    }

    /** The positive half of normal(0, scale). */
    public static Distribution halfNormal(double scale) {
        return halfNormal(Real.of(scale));
    }

    /** The distribution whose logarithm is normal(mu, sigma). */
    public static Distribution logNormal(Expr mu, Expr sigma) {
        return LogNormal.FAMILY.of(mu, sigma);
    }

    /** The distribution whose logarithm is normal(mu, sigma). */
    public static Distribution logNormal(Expr mu, double sigma) {
        return logNormal(mu, Real.of(sigma));
    }

    /** The distribution whose logarithm is normal(mu, sigma). */
    public static Distribution logNormal(double mu, Expr sigma) {
        return logNormal(Real.of(mu), sigma);
    }

    /** The distribution whose logarithm is normal(mu, sigma). */
    public static Distribution logNormal(double mu, double sigma) {
        return logNormal(Real.of(mu), Real.of(sigma));
    }

    /** The Cauchy distribution. */
    public static Distribution cauchy(Expr location, Expr scale) {
        return Cauchy.FAMILY.of(location, scale);
    }

    /** The Cauchy distribution. */
    public static Distribution cauchy(Expr location, double scale) {
        return cauchy(location, Real.of(scale));
    }

    /** The Cauchy distribution. */
    public static Distribution cauchy(double location, Expr scale) {
        return cauchy(Real.of(location), scale);
    }

    /** The Cauchy distribution. */
    public static Distribution cauchy(double location, double scale) {
        return cauchy(Real.of(location), Real.of(scale));
    }

    /** The positive half of cauchy(0, scale). */
    public static Distribution halfCauchy(Expr scale) {
        return Half.CAUCHY.of(scale);
    }

    /** The positive half of cauchy(0, scale). */
    public static Distribution halfCauchy(double scale) {
        return halfCauchy(Real.of(scale));
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(Expr df, Expr location, Expr scale) {
        return StudentT.FAMILY.of(df, location, scale);
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(Expr df, Expr location, double scale) {
        return studentT(df, location, Real.of(scale));
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(Expr df, double location, Expr scale) {
        return studentT(df, Real.of(location), scale);
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(Expr df, double location, double scale) {
        return studentT(df, Real.of(location), Real.of(scale));
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(double df, Expr location, Expr scale) {
        return studentT(Real.of(df), location, scale);
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(double df, Expr location, double scale) {
        return studentT(Real.of(df), location, Real.of(scale));
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(double df, double location, Expr scale) {
        return studentT(Real.of(df), Real.of(location), scale);
    }

    /** Student's t distribution with {@code df} degrees of freedom. */
    public static Distribution studentT(double df, double location, double scale) {
        return studentT(Real.of(df), Real.of(location), Real.of(scale));
    }

    /** The positive half of studentT(df, 0, scale). */
    public static Distribution halfStudentT(Expr df, Expr scale) {
        return Half.STUDENT_T.of(df, scale);
    }

    /** The positive half of studentT(df, 0, scale). */
    public static Distribution halfStudentT(Expr df, double scale) {
        return halfStudentT(df, Real.of(scale));
    }

    /** The positive half of studentT(df, 0, scale). */
    public static Distribution halfStudentT(double df, Expr scale) {
        return halfStudentT(Real.of(df), scale);
    }

    /** The positive half of studentT(df, 0, scale). */
    public static Distribution halfStudentT(double df, double scale) {
        return halfStudentT(Real.of(df), Real.of(scale));
    }

    /** The uniform distribution between finite bounds. */
    public static Distribution uniform(Expr lower, Expr upper) {
        return Uniform.FAMILY.of(lower, upper);
    }

    /** The uniform distribution between finite bounds. */
    public static Distribution uniform(Expr lower, double upper) {
        return uniform(lower, Real.of(upper));
    }

    /** The uniform distribution between finite bounds. */
    public static Distribution uniform(double lower, Expr upper) {
        return uniform(Real.of(lower), upper);
    }

    /** The uniform distribution between finite bounds. */
    public static Distribution uniform(double lower, double upper) {
        return uniform(Real.of(lower), Real.of(upper));
    }

    /** The exponential distribution, with mean 1 / rate. */
    public static Distribution exponential(Expr rate) {
        return Exponential.FAMILY.of(rate);
    }

    /** The exponential distribution, with mean 1 / rate. */
    public static Distribution exponential(double rate) {
        return exponential(Real.of(rate));
    }

    /** The gamma distribution, with mean shape / rate. */
    public static Distribution gamma(Expr shape, Expr rate) {
        return Gamma.FAMILY.of(shape, rate);
    }

    /** The gamma distribution, with mean shape / rate. */
    public static Distribution gamma(Expr shape, double rate) {
        return gamma(shape, Real.of(rate));
    }

    /** The gamma distribution, with mean shape / rate. */
    public static Distribution gamma(double shape, Expr rate) {
        return gamma(Real.of(shape), rate);
    }

    /** The gamma distribution, with mean shape / rate. */
    public static Distribution gamma(double shape, double rate) {
        return gamma(Real.of(shape), Real.of(rate));
    }

    /** The distribution of 1 / gamma(shape, scale). */
    public static Distribution inverseGamma(Expr shape, Expr scale) {
        return InverseGamma.FAMILY.of(shape, scale);
    }

    /** The distribution of 1 / gamma(shape, scale). */
    public static Distribution inverseGamma(Expr shape, double scale) {
        return inverseGamma(shape, Real.of(scale));
    }

    /** The distribution of 1 / gamma(shape, scale). */
    public static Distribution inverseGamma(double shape, Expr scale) {
        return inverseGamma(Real.of(shape), scale);
    }

    /** The distribution of 1 / gamma(shape, scale). */
    public static Distribution inverseGamma(double shape, double scale) {
        return inverseGamma(Real.of(shape), Real.of(scale));
    }

    /** The beta distribution, with mean alpha / (alpha + beta). */
    public static Distribution beta(Expr alpha, Expr beta) {
        return Beta.FAMILY.of(alpha, beta);
    }

    /** The beta distribution, with mean alpha / (alpha + beta). */
    public static Distribution beta(Expr alpha, double beta) {
        return beta(alpha, Real.of(beta));
    }

    /** The beta distribution, with mean alpha / (alpha + beta). */
    public static Distribution beta(double alpha, Expr beta) {
        return beta(Real.of(alpha), beta);
    }

    /** The beta distribution, with mean alpha / (alpha + beta). */
    public static Distribution beta(double alpha, double beta) {
        return beta(Real.of(alpha), Real.of(beta));
    }
}
