package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.Algebra.*;

import org.apache.commons.numbers.gamma.Digamma;
import org.apache.commons.numbers.gamma.LogGamma;
import org.jspecify.annotations.Nullable;

/** Functions of one argument. A new one is a name, a line in {@link #apply} and a line in {@link #partial}. */
public final class Unary extends Pointwise {
    /** The functions. */
    public enum Kind {
        EXP,
        EXPM1,
        LOG,
        LOG1P,
        SQRT,
        SQUARE,
        ABS,
        SIGN,
        FLOOR,
        SIN,
        COS,
        ATAN,
        TANH,
        LOG_GAMMA,
        DIGAMMA,
        LOG_NORMAL_CDF,
        /** exp(−|x|), which {@link Sigmoid} shares between its functions and differentiates itself. */
        DECAY;

        @SuppressWarnings("ImmutableEnumChecker") // Operations are immutable.
        private final Unary operation = new Unary(this);

        public Node of(Node x) {
            return Node.of(operation, x);
        }

        /** Returns whether {@code node} applies this function. */
        public boolean made(Node node) {
            return node.operation() == operation;
        }
    }

    private final Kind kind;

    private Unary(Kind kind) {
        this.kind = kind;
    }

    @Override
    public double apply(double x, double unused, double alsoUnused) {
        return switch (kind) {
            case EXP -> Math.exp(x);
            case EXPM1 -> Math.expm1(x);
            case LOG -> Math.log(x);
            case LOG1P -> Math.log1p(x);
            case SQRT -> Math.sqrt(x);
            case SQUARE -> x * x;
            case ABS -> Math.abs(x);
            case SIGN -> Math.signum(x);
            case FLOOR -> Math.floor(x);
            case SIN -> Math.sin(x);
            case COS -> Math.cos(x);
            case ATAN -> Math.atan(x);
            case TANH -> Math.tanh(x);
            case LOG_GAMMA -> x == 0 || x == Double.POSITIVE_INFINITY ? Double.POSITIVE_INFINITY : LogGamma.value(x);
            case DIGAMMA -> Digamma.value(x);
            case LOG_NORMAL_CDF -> ScalarMath.logNormalCdf(x);
            case DECAY -> Math.exp(-Math.abs(x));
        };
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        Node x = node.input(0);
        return switch (kind) {
            case EXP -> node;
            case EXPM1 -> Kind.EXP.of(x);
            case LOG -> div(Node.ONE, x);
            case LOG1P -> div(Node.ONE, plus(Node.ONE, x));
            case SQRT -> div(Node.constant(0.5), node);
            case SQUARE -> times(2, x);
            case ABS -> Kind.SIGN.of(x);
            case SIGN, FLOOR, DECAY -> null;
            case SIN -> Kind.COS.of(x);
            case COS -> negate(Kind.SIN.of(x));
            case ATAN -> div(Node.ONE, plus(Node.ONE, square(x)));
            case TANH -> minus(Node.ONE, square(node));
            case LOG_GAMMA -> Kind.DIGAMMA.of(x);
            case DIGAMMA -> Node.of(Special.TRIGAMMA, x);
            case LOG_NORMAL_CDF -> Node.of(Special.NORMAL_HAZARD, negate(x));
        };
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        Node x = inputs[0];
        if (kind == Kind.LOG && Kind.EXP.made(x)) {
            return x.input(0);
        }
        if (kind == Kind.LOG && Kind.SQRT.made(x)) {
            return times(0.5, Kind.LOG.of(x.input(0)));
        }
        if (kind == Kind.SQRT && Kind.EXP.made(x)) {
            return Kind.EXP.of(times(0.5, x.input(0)));
        }
        if (kind == Kind.DECAY && factor(x).is(-1)) {
            return Kind.DECAY.of(unscaled(x));
        }
        if (kind == Kind.LOG && hasExponentialFactor(x, 2)) {
            Node first = logarithm(x.input(0));
            Node second = logarithm(x.input(1));
            return x.operation() == Arithmetic.MULTIPLY ? plus(first, second) : minus(first, second);
        }
        if (kind == Kind.LOG && x.operation() == Sigmoid.LOGISTIC) {
            return negate(Node.of(Sigmoid.SOFTPLUS, negate(x.input(0)), x.input(1)));
        }
        if (kind == Kind.LOG1P && factor(x).is(-1) && unscaled(x).operation() == Sigmoid.LOGISTIC) {
            return negate(
                    Node.of(Sigmoid.SOFTPLUS, unscaled(x).input(0), unscaled(x).input(1)));
        }
        return kind == Kind.SQUARE ? square(x) : node.with(inputs);
    }

    private Node logarithm(Node x) {
        Node log = Kind.LOG.of(x);
        return log.isConstant() ? log : simplify(log, new Node[] {x});
    }

    /** Finds the means and rates of models with a log link, whose logarithms then cost nothing for each row. */
    private static boolean hasExponentialFactor(Node x, int depth) {
        if (depth == 0 || (x.operation() != Arithmetic.MULTIPLY && x.operation() != Arithmetic.DIVIDE)) {
            return false;
        }
        for (int side = 0; side < 2; side++) {
            Node part = x.input(side);
            if (Kind.EXP.made(part)
                    ? !part.isScalar()
                    : Ranges.isNonNegative(part) && hasExponentialFactor(part, depth - 1)) {
                return true;
            }
        }
        return false;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] x = in[0];
        switch (kind) {
            case SQRT -> Loops.sqrt(x, out);
            case SQUARE -> Loops.multiply(x, x, out);
            case ABS -> Loops.abs(x, out);
            case SIGN -> Loops.sign(x, out);
            default -> {
                for (int i = 0; i < out.length; i++) {
                    out[i] = apply(x[i], 0, 0);
                }
            }
        }
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (node.isScalar()) {
            return new Instruction(this, in, out) {
                @Override
                public void run() {
                    out[0] = apply(in[0][0], 0, 0);
                }
            };
        }
        if (out.length >= Exponentials.SHORT && kind == Kind.LOG_NORMAL_CDF) {
            return NormalPasses.logCdf(this, in, out);
        }
        if (out.length >= Exponentials.SHORT && (kind == Kind.LOG_GAMMA || kind == Kind.DIGAMMA)) {
            return kind == Kind.DIGAMMA ? GammaPasses.digamma(this, in, out) : GammaPasses.logGamma(this, in, out);
        }
        if (out.length >= Exponentials.SHORT && kind == Kind.EXPM1) {
            return HyperbolicPasses.expm1(this, in, out);
        }
        boolean exponential =
                kind == Kind.EXP || kind == Kind.DECAY || kind == Kind.LOG || kind == Kind.LOG1P || kind == Kind.TANH;
        if (!exponential || out.length < Exponentials.SHORT) {
            return super.bind(node, in, out, producers);
        }
        double[] scratch = new double[out.length];
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                switch (kind) {
                    case EXP -> Exponentials.exp(in[0], scratch, out);
                    case DECAY -> Exponentials.decay(in[0], scratch, out);
                    case TANH -> Exponentials.tanh(in[0], scratch, out);
                    case LOG -> Exponentials.log(in[0], scratch, out);
                    default -> Exponentials.log1p(in[0], scratch, out);
                }
            }
        };
    }
}
