package dev.ergodic.model.internal.expr;

import static dev.ergodic.model.internal.expr.GammaPasses.SHIFT;
import static dev.ergodic.model.internal.expr.GammaPasses.stirling;
import static dev.ergodic.model.internal.expr.GammaPasses.stirlingSlope;

import dev.ergodic.model.Expr;
import org.jspecify.annotations.Nullable;

/** log Γ(a + n) − log Γ(a) for a > 0 and n ≥ 0, without the cancellation that spoils it where a is large. */
public final class LogRising extends Pointwise {
    static final LogRising VALUE = new LogRising();

    /** The derivative in a: a difference of digamma functions. */
    private static final LogRising SLOPE = new LogRising();

    private LogRising() {}

    public static Expr of(Expr a, Expr n) {
        return Expr.of(Node.of(VALUE, a.node(), n.node()));
    }

    @Override
    public double apply(double a, double n, double unused) {
        if (!(a > 0 && n >= 0)) {
            return Double.NaN;
        }
        if (n < SHIFT && n == (int) n && a < 1e20) {
            double product = 1;
            double sum = 0;
            for (int i = 0; i < n; i++) {
                product *= a + i;
                sum += this == SLOPE ? 1 / (a + i) : 0;
            }
            return this == SLOPE ? sum : Math.log(product);
        }
        return this == VALUE ? value(a, n) : slope(a, n);
    }

    private static double value(double a, double n) {
        double z = a;
        double product = 1;
        for (; z < SHIFT; z++) {
            product *= z / (z + n);
        }
        return (z - 0.5) * Math.log1p(n / z)
                + n * (Math.log(z + n) - 1)
                + (stirling(1 / (z + n)) - stirling(1 / z))
                + Math.log(product);
    }

    /** Returns ψ(a + n) − ψ(a). */
    static double slope(double a, double n) {
        double z = a;
        double sum = 0;
        for (; z < SHIFT; z++) {
            sum += n / (z * (z + n));
        }
        return sum + Math.log1p(n / z) + (stirlingSlope(1 / z) - stirlingSlope(1 / (z + n)));
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return out.length >= Exponentials.SHORT
                ? GammaPasses.rising(this, this == SLOPE, in, out)
                : super.bind(node, in, out, producers);
    }

    @Override
    public Node partial(Node node, int input) {
        Node a = node.input(0);
        Node end = Algebra.plus(a, node.input(1));
        if (this == VALUE) {
            return input == 0 ? Node.of(SLOPE, a, node.input(1)) : Unary.Kind.DIGAMMA.of(end);
        }
        Node trigamma = Node.of(Special.TRIGAMMA, end);
        return input == 0 ? Algebra.minus(trigamma, Node.of(Special.TRIGAMMA, a)) : trigamma;
    }
}
