package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.Algebra.div;
import static dev.ergodic.model.internal.expr.Algebra.minus;
import static dev.ergodic.model.internal.expr.Algebra.negate;
import static dev.ergodic.model.internal.expr.Algebra.plus;
import static dev.ergodic.model.internal.expr.Algebra.square;
import static dev.ergodic.model.internal.expr.Algebra.times;

import org.apache.commons.numbers.gamma.Erf;
import org.apache.commons.numbers.gamma.Erfc;
import org.apache.commons.numbers.gamma.InverseErfc;
import org.jspecify.annotations.Nullable;

/** Functions of one argument that are rarer than those of {@link Unary}, and that no rewrite simplifies. */
public final class Uncommon extends Pointwise {
    /** The functions. */
    public enum Kind {
        TAN,
        ASIN,
        ACOS,
        SINH,
        COSH,
        ASINH,
        CBRT,
        ERF,
        ERFC,
        NORMAL_CDF,
        NORMAL_QUANTILE,
        ROUND;

        @SuppressWarnings("ImmutableEnumChecker") // Operations are immutable.
        private final Uncommon operation = new Uncommon(this);

        public Node of(Node x) {
            return Node.of(operation, x);
        }

        /** Returns whether {@code node} applies this function. */
        public boolean made(Node node) {
            return node.operation() == operation;
        }
    }

    private final Kind kind;

    private Uncommon(Kind kind) {
        this.kind = kind;
    }

    @Override
    public double apply(double x, double unused, double alsoUnused) {
        return switch (kind) {
            case TAN -> Math.tan(x);
            case ASIN -> Math.asin(x);
            case ACOS -> Math.acos(x);
            case SINH -> Math.sinh(x);
            case COSH -> Math.cosh(x);
            case ASINH -> asinh(x);
            case CBRT -> Math.cbrt(x);
            case ERF -> Erf.value(x);
            case ERFC -> Erfc.value(x);
            case NORMAL_CDF -> Erfc.value(-x * Math.sqrt(0.5)) / 2;
            case NORMAL_QUANTILE -> -Math.sqrt(2) * InverseErfc.value(2 * x);
            case ROUND -> Math.abs(x - Math.rint(x)) == 0.5 ? x + Math.copySign(0.5, x) : Math.rint(x);
        };
    }

    private static double asinh(double x) {
        double size = Math.abs(x);
        double result = size > 1e9 ? Math.log(size) + Math.log(2) : Math.log1p(HyperbolicPasses.expm1OfAsinh(size));
        return Math.copySign(result, x);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (out.length < Exponentials.SHORT) {
            return super.bind(node, in, out, producers);
        }
        return switch (kind) {
            case SINH -> HyperbolicPasses.sinh(this, in, out);
            case COSH -> HyperbolicPasses.cosh(this, in, out);
            case ASINH -> HyperbolicPasses.asinh(this, in, out);
            default -> super.bind(node, in, out, producers);
        };
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        Node x = node.input(0);
        return switch (kind) {
            case TAN -> plus(Node.ONE, square(node));
            case ASIN -> div(Node.ONE, Unary.Kind.SQRT.of(minus(Node.ONE, square(x))));
            case ACOS -> div(Node.MINUS_ONE, Unary.Kind.SQRT.of(minus(Node.ONE, square(x))));
            case SINH -> Kind.COSH.of(x);
            case COSH -> Kind.SINH.of(x);
            case ASINH -> div(Node.ONE, Kind.COSH.of(node));
            case CBRT -> div(Node.constant(1.0 / 3), square(node));
            case ERF -> times(2 / Math.sqrt(Math.PI), Unary.Kind.EXP.of(negate(square(x))));
            case ERFC -> times(-2 / Math.sqrt(Math.PI), Unary.Kind.EXP.of(negate(square(x))));
            case NORMAL_CDF -> times(1 / Math.sqrt(2 * Math.PI), Unary.Kind.EXP.of(times(-0.5, square(x))));
            case NORMAL_QUANTILE -> times(Math.sqrt(2 * Math.PI), Unary.Kind.EXP.of(times(0.5, square(node))));
            case ROUND -> null;
        };
    }
}
