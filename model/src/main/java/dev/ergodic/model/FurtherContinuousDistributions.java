package dev.ergodic.model;

import dev.ergodic.model.internal.family.DoubleExponential;
import dev.ergodic.model.internal.family.Logistic;
import dev.ergodic.model.internal.family.Pareto;
import dev.ergodic.model.internal.family.SkewNormal;
import dev.ergodic.model.internal.family.VonMises;
import dev.ergodic.model.internal.family.Weibull;

/** The part of {@link Distributions} for real values with other shapes: peaked, skewed, heavy-tailed or circular. */
public abstract class FurtherContinuousDistributions extends ContinuousDistributions {
    FurtherContinuousDistributions() {}

    /** The Laplace, or double exponential, distribution. */
    public static Distribution laplace(Expr location, Expr scale) {
        return DoubleExponential.FAMILY.of(location, scale);
    }

    /** The Laplace, or double exponential, distribution. */
    public static Distribution laplace(Expr location, double scale) {
        return laplace(location, Real.of(scale));
    }

    /** The Laplace, or double exponential, distribution. */
    public static Distribution laplace(double location, Expr scale) {
        return laplace(Real.of(location), scale);
    }

    /** The Laplace, or double exponential, distribution. */
    public static Distribution laplace(double location, double scale) {
        return laplace(Real.of(location), Real.of(scale));
    }

    /** The logistic distribution. */
    public static Distribution logistic(Expr location, Expr scale) {
        return Logistic.FAMILY.of(location, scale);
    }

    /** The logistic distribution. */
    public static Distribution logistic(Expr location, double scale) {
        return logistic(location, Real.of(scale));
    }

    /** The logistic distribution. */
    public static Distribution logistic(double location, Expr scale) {
        return logistic(Real.of(location), scale);
    }

    /** The logistic distribution. */
    public static Distribution logistic(double location, double scale) {
        return logistic(Real.of(location), Real.of(scale));
    }

    /** The Weibull distribution. */
    public static Distribution weibull(Expr shape, Expr scale) {
        return Weibull.FAMILY.of(shape, scale);
    }

    /** The Weibull distribution. */
    public static Distribution weibull(Expr shape, double scale) {
        return weibull(shape, Real.of(scale));
    }

    /** The Weibull distribution. */
    public static Distribution weibull(double shape, Expr scale) {
        return weibull(Real.of(shape), scale);
    }

    /** The Weibull distribution. */
    public static Distribution weibull(double shape, double scale) {
        return weibull(Real.of(shape), Real.of(scale));
    }

    /** The Pareto distribution, on the values from its minimum up. */
    public static Distribution pareto(Expr minimum, Expr shape) {
        return Pareto.FAMILY.of(minimum, shape);
    }

    /** The Pareto distribution, on the values from its minimum up. */
    public static Distribution pareto(Expr minimum, double shape) {
        return pareto(minimum, Real.of(shape));
    }

    /** The Pareto distribution, on the values from its minimum up. */
    public static Distribution pareto(double minimum, Expr shape) {
        return pareto(Real.of(minimum), shape);
    }

    /** The Pareto distribution, on the values from its minimum up. */
    public static Distribution pareto(double minimum, double shape) {
        return pareto(Real.of(minimum), Real.of(shape));
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(Expr location, Expr scale, Expr shape) {
        return SkewNormal.FAMILY.of(location, scale, shape);
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(Expr location, Expr scale, double shape) {
        return skewNormal(location, scale, Real.of(shape));
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(Expr location, double scale, Expr shape) {
        return skewNormal(location, Real.of(scale), shape);
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(Expr location, double scale, double shape) {
        return skewNormal(location, Real.of(scale), Real.of(shape));
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(double location, Expr scale, Expr shape) {
        return skewNormal(Real.of(location), scale, shape);
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(double location, Expr scale, double shape) {
        return skewNormal(Real.of(location), scale, Real.of(shape));
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(double location, double scale, Expr shape) {
        return skewNormal(Real.of(location), Real.of(scale), shape);
    }

    /** The skew normal distribution. A positive shape lengthens the right tail. */
    public static Distribution skewNormal(double location, double scale, double shape) {
        return skewNormal(Real.of(location), Real.of(scale), Real.of(shape));
    }

    /** The von Mises distribution of an angle from −π to π. */
    public static Distribution vonMises(Expr location, Expr concentration) {
        return VonMises.FAMILY.of(location, concentration);
    }

    /** The von Mises distribution of an angle from −π to π. */
    public static Distribution vonMises(Expr location, double concentration) {
        return vonMises(location, Real.of(concentration));
    }

    /** The von Mises distribution of an angle from −π to π. */
    public static Distribution vonMises(double location, Expr concentration) {
        return vonMises(Real.of(location), concentration);
    }

    /** The von Mises distribution of an angle from −π to π. */
    public static Distribution vonMises(double location, double concentration) {
        return vonMises(Real.of(location), Real.of(concentration));
    }
}
