package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.Algebra.*;

import org.apache.commons.numbers.gamma.RegularizedBeta;
import org.apache.commons.numbers.gamma.RegularizedGamma;

/** Special functions, mostly of several arguments. */
public final class Special extends Pointwise {
    /** a to the power b. */
    public static final Special POWER = new Special(Kind.POWER);
    /** The b-th derivative of the digamma function at a, for a constant b. */
    public static final Special POLYGAMMA = new Special(Kind.POLYGAMMA);
    /** φ(a) / (1 − Φ(a)). */
    public static final Special NORMAL_HAZARD = new Special(Kind.NORMAL_HAZARD);
    /** The regularised lower incomplete gamma function of shape b, at a. */
    public static final Special GAMMA_P = new Special(Kind.GAMMA_P);
    /** One minus {@link #GAMMA_P}. */
    public static final Special GAMMA_Q = new Special(Kind.GAMMA_Q);
    /** The regularised incomplete beta function of shapes b and c, at a. */
    public static final Special BETA_I = new Special(Kind.BETA_I);

    /** log(exp(a) + exp(b)). */
    public static final Special LOG_ADD_EXP = new Special(Kind.LOG_ADD_EXP);

    /** The angle of the point (b, a). */
    public static final Special ATAN2 = new Special(Kind.ATAN2);

    private enum Kind {
        POWER,
        ATAN2,
        LOG_ADD_EXP,
        POLYGAMMA,
        NORMAL_HAZARD,
        GAMMA_P,
        GAMMA_Q,
        BETA_I
    }

    private final Kind kind;

    private Special(Kind kind) {
        this.kind = kind;
    }

    @Override
    public double apply(double a, double b, double c) {
        return switch (kind) {
            case POWER -> Math.pow(a, b);
            case LOG_ADD_EXP -> Math.max(a, b) + ScalarMath.log1p(a == b ? 1 : Math.exp(-Math.abs(a - b)));
            case ATAN2 -> Math.atan2(a, b);
            case POLYGAMMA -> ScalarMath.polygamma(a, (int) b);
            case NORMAL_HAZARD -> ScalarMath.normalHazard(a);
            case GAMMA_P -> a == Double.POSITIVE_INFINITY ? 1 : RegularizedGamma.P.value(b, a);
            case GAMMA_Q -> a == Double.POSITIVE_INFINITY ? 0 : RegularizedGamma.Q.value(b, a);
            case BETA_I -> RegularizedBeta.value(a, b, c);
        };
    }

    @Override
    public Node partial(Node node, int input) {
        Node a = node.input(0);
        Node b = node.input(Math.min(1, node.arity() - 1));
        Node c = node.input(node.arity() - 1);
        if (input > 0 && kind != Kind.POWER && kind != Kind.LOG_ADD_EXP && kind != Kind.ATAN2) {
            throw new UnsupportedOperationException("the CDF of a gamma, beta or Student t distribution has no"
                    + " derivative in its shape or degrees of freedom, so those must be constants");
        }
        return switch (kind) {
            case POWER ->
                input == 0
                        ? Node.of(Logic.TIMES_OR_ZERO, b, Node.of(POWER, a, minus(b, Node.ONE)))
                        : Node.of(Logic.TIMES_OR_ZERO, node, Unary.Kind.LOG.of(a));
            case LOG_ADD_EXP -> Unary.Kind.EXP.of(minus(node.input(input), node));
            case ATAN2 -> Algebra.div(input == 0 ? b : Algebra.negate(a), plus(square(a), square(b)));
            case POLYGAMMA -> Node.of(POLYGAMMA, a, plus(b, Node.ONE));
            case NORMAL_HAZARD -> times(node, minus(node, a));
            case GAMMA_P, GAMMA_Q ->
                times(kind == Kind.GAMMA_P ? 1 : -1, Unary.Kind.EXP.of(minus(logPower(a, b), plus(a, logGamma(b)))));
            case BETA_I ->
                Unary.Kind.EXP.of(plus(
                        plus(logPower(a, b), logPower(minus(Node.ONE, a), c)),
                        minus(logGamma(plus(b, c)), plus(logGamma(b), logGamma(c)))));
        };
    }

    /** Returns (shape − 1)·log x. */
    private static Node logPower(Node x, Node shape) {
        return Node.of(Logic.TIMES_OR_ZERO, minus(shape, Node.ONE), Unary.Kind.LOG.of(x));
    }

    private static Node logGamma(Node x) {
        return Unary.Kind.LOG_GAMMA.of(x);
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        if (kind == Kind.LOG_ADD_EXP && node.size() >= Exponentials.SHORT) {
            return LogAddExp.of(inputs[0], inputs[1]);
        }
        return kind == Kind.POWER && inputs[1].is(2) ? square(inputs[0]) : node.with(inputs);
    }
}
