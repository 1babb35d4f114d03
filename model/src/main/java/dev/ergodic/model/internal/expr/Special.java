package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.Algebra.*;

import org.jspecify.annotations.Nullable;

/** Special functions, mostly of several arguments. */
public final class Special extends Pointwise {
    /** The derivative of the digamma function. */
    public static final Special TRIGAMMA = new Special(Kind.TRIGAMMA);
    /** The b-th derivative of the digamma function at a, for a constant b. */
    public static final Special POLYGAMMA = new Special(Kind.POLYGAMMA);
    /** φ(a) / (1 − Φ(a)). */
    public static final Special NORMAL_HAZARD = new Special(Kind.NORMAL_HAZARD);

    /** log(exp(a) + exp(b)). */
    public static final Special LOG_ADD_EXP = new Special(Kind.LOG_ADD_EXP);

    /** The angle of the point (b, a). */
    public static final Special ATAN2 = new Special(Kind.ATAN2);

    private enum Kind {
        ATAN2,
        LOG_ADD_EXP,
        TRIGAMMA,
        POLYGAMMA,
        NORMAL_HAZARD
    }

    private final Kind kind;

    private Special(Kind kind) {
        this.kind = kind;
    }

    @Override
    public double apply(double a, double b, double c) {
        return switch (kind) {
            case LOG_ADD_EXP -> Math.max(a, b) + Math.log1p(a == b ? 1 : Math.exp(-Math.abs(a - b)));
            case ATAN2 -> Math.atan2(a, b);
            case TRIGAMMA -> ScalarMath.polygamma(a, 1);
            case POLYGAMMA -> ScalarMath.polygamma(a, (int) b);
            case NORMAL_HAZARD -> ScalarMath.normalHazard(a);
        };
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (out.length < Exponentials.SHORT) {
            return super.bind(node, in, out, producers);
        }
        return switch (kind) {
            case NORMAL_HAZARD -> NormalPasses.hazard(this, in, out);
            case TRIGAMMA -> GammaPasses.trigamma(this, in, out);
            default -> super.bind(node, in, out, producers);
        };
    }

    @Override
    public Node partial(Node node, int input) {
        Node a = node.input(0);
        Node b = node.input(Math.min(1, node.arity() - 1));
        return switch (kind) {
            case LOG_ADD_EXP -> Unary.Kind.EXP.of(Node.of(Logic.GAP, node.input(input), node));
            case ATAN2 -> Algebra.div(input == 0 ? b : Algebra.negate(a), plus(square(a), square(b)));
            case TRIGAMMA -> Node.of(POLYGAMMA, a, Node.constant(2));
            case POLYGAMMA -> Node.of(POLYGAMMA, a, plus(b, Node.ONE));
            case NORMAL_HAZARD -> times(node, minus(node, a));
        };
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        if (kind == Kind.LOG_ADD_EXP && node.size() >= Exponentials.SHORT) {
            return LogAddExp.of(inputs[0], inputs[1]);
        }
        return node.with(inputs);
    }
}
