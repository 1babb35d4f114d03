package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import org.apache.commons.rng.UniformRandomProvider;

/** A family that is symmetric about a location, and is stretched by a scale. They are its last two arguments. */
abstract class Symmetric extends Family implements IntervalMass {
    static final double NEAR_CENTRE = 1e-3;

    Symmetric(String name, Argument... arguments) {
        super(name, arguments);
    }

    /** Returns the log density at location 0 and scale 1. */
    abstract Expr standardLogDensity(Expr z, Expr[] a);

    abstract Expr standardLogCdf(Expr z, Expr[] a);

    abstract double standardDraw(UniformRandomProvider random, double[] a);

    /** Returns the log of the mean of a smooth density from 0 to z, by Gauss's rule, for z within {@link #NEAR_CENTRE}. */
    final Expr logMeanDensity(Expr z, Expr[] a) {
        return standardLogDensity(z.div(Math.sqrt(3)), a);
    }

    /** Mirrors the interval, if need be, into the lower tail. */
    @Override
    public final Expr logMassBetween(Expr from, Expr to, Expr... a) {
        Expr centre = standardise(from.plus(to).times(0.5), a);
        Expr low = standardise(from, a);
        Expr high = standardise(to, a);
        Expr mirrored = centre.greaterThan(0);
        Expr outer = standardLogCdf(Expr.where(mirrored, low.negate(), high), a);
        Expr inner = standardLogCdf(Expr.where(mirrored, high.negate(), low), a);
        return outer.plus(inner.minus(outer).log1mExp());
    }

    private static Expr standardise(Expr x, Expr[] a) {
        return x.minus(a[a.length - 2]).div(a[a.length - 1]);
    }

    @Override
    public final Expr logDensity(Expr x, Expr... a) {
        return standardLogDensity(standardise(x, a), a).minus(a[a.length - 1].log());
    }

    @Override
    public final Constraint support(Expr... a) {
        return Bounds.REAL;
    }

    @Override
    public final double draw(UniformRandomProvider random, double... a) {
        return a[a.length - 2] + a[a.length - 1] * standardDraw(random, a);
    }

    @Override
    public final Expr logCdf(Expr x, Expr... a) {
        return standardLogCdf(standardise(x, a), a);
    }

    @Override
    public final Expr logSurvival(Expr x, Expr... a) {
        return standardLogCdf(standardise(x, a).negate(), a);
    }
}
