package dev.ergodic.model.internal.family;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Bounds;
import dev.ergodic.model.Constraint;
import dev.ergodic.model.Distribution;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Family;
import dev.ergodic.model.Real;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.constraint.Counts;
import dev.ergodic.model.internal.constraint.RowWise;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.LogAddExp;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Unary;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/**
 * A weighted sum of densities. Its arguments are the weights, then those of each component in turn. Two components may
 * have a single weight, that of the first.
 */
public final class Mixture extends Family {
    private final List<Family> components;
    private final int weights;

    /** The index of the first argument of each component, and then the number of arguments. */
    private final int[] offsets;

    /** Whether each element has a component of its own, rather than each row. */
    private final boolean elementwise;

    private Mixture(List<Family> components, int weights, List<Argument> declared, boolean elementwise) {
        super("mixture", declared.toArray(new Argument[0]));
        this.components = components;
        this.weights = weights;
        this.elementwise = elementwise;
        offsets = new int[components.size() + 1];
        offsets[0] = weights;
        for (int k = 0; k < components.size(); k++) {
            offsets[k + 1] = offsets[k] + components.get(k).arguments().size();
        }
    }

    public static Distribution of(List<? extends Expr> weights, List<Distribution> components) {
        Require.that(
                !components.isEmpty()
                        && (weights.size() == components.size() || (weights.size() == 1 && components.size() == 2)),
                "mixture: there are %d weights for %d components",
                weights.size(),
                components.size());
        List<Argument> declared = new ArrayList<>();
        List<Expr> values = new ArrayList<>(weights);
        for (int k = 0; k < weights.size(); k++) {
            declared.add(new Argument(weights.size() == 1 ? "weight" : "weight " + k, Bounds.PROBABILITY));
        }
        List<Family> families = new ArrayList<>();
        Distribution first = components.getFirst();
        for (Distribution component : components) {
            Require.that(
                    component.family().isProper(), "mixture: %s is not normalised, so it has no weight", component);
            Require.that(
                    areAlike(first, component),
                    "cannot mix %s with %s: the components must all be discrete or all continuous, on values of one"
                            + " kind (for a mass at zero, use zeroInflated)",
                    first,
                    component);
            families.add(component.family());
            declared.addAll(component.family().arguments());
            values.addAll(component.arguments());
        }
        Mixture family = new Mixture(families, weights.size(), declared, isElementwise(first));
        Expr[] arguments = values.toArray(new Expr[0]);
        Node valid = family.weightsSumToOne(arguments).node();
        Require.that(
                !valid.isConstant() || Arrays.stream(valid.values()).allMatch(v -> v == 1),
                "mixture: the weights must sum to 1");
        return family.of(arguments);
    }

    private static boolean isElementwise(Distribution law) {
        return law.family().isUnivariate() || (law.support() instanceof Bounds bounds && bounds.isDiscrete());
    }

    private static boolean areAlike(Distribution a, Distribution b) {
        if (a.support() instanceof Bounds first && b.support() instanceof Bounds second) {
            return isElementwise(a) == isElementwise(b)
                    && (first.isDiscrete() ? second.isDiscrete() : first.isContinuous() && second.isContinuous());
        }
        return a.support().equals(b.support())
                || (a.support() instanceof Counts first
                        && b.support() instanceof Counts second
                        && first.hasTotalOf(second));
    }

    private Distribution component(int k, Expr[] a) {
        return components.get(k).of(Arrays.copyOfRange(a, offsets[k], offsets[k + 1]));
    }

    private Expr weightsSumToOne(Expr[] a) {
        if (weights < components.size()) {
            return Real.of(1);
        }
        Expr total = a[0];
        for (int k = 1; k < weights; k++) {
            total = total.plus(a[k]);
        }
        return total.minus(1).abs().atMost(RowWise.TOLERANCE);
    }

    private Expr logWeight(int k, Expr[] a) {
        if (k == weights) {
            return a[0].negate().log1p();
        }
        // Taking the logarithm before the element keeps that of a simplex exact.
        Node weight = a[k].node();
        return weight.operation() instanceof Gather && Unary.Kind.EXP.made(weight.input(0))
                ? Expr.of(weight.with(weight.input(0).input(0)))
                : a[k].log();
    }

    private Expr mix(Expr[] a, Function<Distribution, Expr> logarithm) {
        Node[] terms = new Node[components.size()];
        Arrays.setAll(
                terms,
                k -> logWeight(k, a).plus(logarithm.apply(component(k, a))).node());
        Expr total = Expr.of(LogAddExp.ofAll(terms));
        Expr valid = weightsSumToOne(a);
        return valid.node().isConstant()
                ? total
                : total.plus(Expr.where(valid, Real.of(0), Expr.of(Node.constant(Double.NaN))));
    }

    @Override
    public Expr logDensity(Expr x, Expr... a) {
        return mix(a, component -> component.logDensity(x));
    }

    @Override
    public Expr logCdf(Expr x, Expr... a) {
        return mix(a, component -> component.logCdf(x));
    }

    @Override
    public Expr logSurvival(Expr x, Expr... a) {
        return mix(a, component -> component.logSurvival(x));
    }

    @Override
    public Constraint support(Expr... a) {
        Constraint support = components.getFirst().support(Arrays.copyOfRange(a, offsets[0], offsets[1]));
        for (int k = 1; k < components.size() && support instanceof Bounds bounds; k++) {
            support =
                    bounds.span((Bounds) components.get(k).support(Arrays.copyOfRange(a, offsets[k], offsets[k + 1])));
        }
        return support;
    }

    @Override
    public boolean isUnivariate() {
        return components.stream().allMatch(Family::isUnivariate);
    }

    @Override
    public void checkShape(Shape shape, Expr... a) {
        Shape perObservation = elementwise ? shape : RowWise.perObservation(shape);
        super.checkShape(perObservation, Arrays.copyOf(a, weights));
        for (int k = 0; k < components.size(); k++) {
            components.get(k).checkShape(shape, Arrays.copyOfRange(a, offsets[k], offsets[k + 1]));
        }
    }

    @Override
    public double draw(UniformRandomProvider random, double... a) {
        int k = Categorical.choose(random, components.size(), j -> a[j]);
        return components.get(k).draw(random, Arrays.copyOfRange(a, offsets[k], offsets[k + 1]));
    }

    @Override
    public void drawAll(UniformRandomProvider random, Shape shape, double[][] a, double[] out) {
        if (isUnivariate()) {
            super.drawAll(random, shape, a, out);
            return;
        }
        double[][] draws = new double[components.size()][out.length];
        for (int k = 0; k < draws.length; k++) {
            components.get(k).drawAll(random, shape, Arrays.copyOfRange(a, offsets[k], offsets[k + 1]), draws[k]);
        }
        int width = elementwise ? 1 : RowWise.width(shape);
        for (int from = 0; from < out.length; from += width) {
            int row = from / width;
            System.arraycopy(
                    draws[Categorical.choose(random, components.size(), j -> RowWise.at(a[j], row))],
                    from,
                    out,
                    from,
                    width);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Mixture that && weights == that.weights && components.equals(that.components);
    }

    @Override
    public int hashCode() {
        return components.hashCode();
    }
}
