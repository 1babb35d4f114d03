package dev.ergodic.model.internal.family;

import dev.ergodic.model.Bounds;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** A family made from another, whose arguments come first. Two are equal if they are made in the same way. */
abstract class Derived extends Family {
    final Family base;
    private final Object variant;

    Derived(String name, Family base, Object variant, List<Argument> own) {
        super(name, joined(base.arguments(), own).toArray(new Argument[0]));
        this.base = base;
        this.variant = variant;
    }

    static <T> List<T> joined(List<? extends T> first, List<? extends T> second) {
        List<T> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }

    /** Returns the support of a distribution that must be univariate for the given purpose. */
    static Bounds range(Distribution distribution, String purpose) {
        if (!distribution.family().isUnivariate() || !(distribution.support() instanceof Bounds support)) {
            throw new IllegalArgumentException(distribution + " is not univariate, so it cannot be " + purpose);
        }
        return support;
    }

    /** Returns this family with the arguments of {@code source}, and then its own. */
    final Distribution from(Distribution source, List<Expr> own) {
        return of(joined(source.arguments(), own).toArray(new Expr[0]));
    }

    /** Returns the index of the first argument that is not the base's. */
    final int own() {
        return base.arguments().size();
    }

    final Expr[] baseArguments(Expr[] a) {
        return Arrays.copyOf(a, own());
    }

    final Distribution source(Expr[] a) {
        return base.of(baseArguments(a));
    }

    final double drawBase(UniformRandomProvider random, double[] a) {
        return base.draw(random, Arrays.copyOf(a, own()));
    }

    @Override
    public boolean isProper() {
        return base.isProper();
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof Derived that
                && name().equals(that.name())
                && base.equals(that.base)
                && variant.equals(that.variant);
    }

    @Override
    public final int hashCode() {
        return base.hashCode() * 31 + name().hashCode();
    }
}
