package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/** log(1 − exp(x)): the logarithm of the complement of a probability, from its own. */
public final class LogComplement extends Pointwise {
    public static final LogComplement OPERATION = new LogComplement();

    /** Below this, subtracting exp(x) from one costs the result at most a digit. */
    static final double CANCELLING = -0.02;

    private LogComplement() {}

    static double of(double x) {
        return x > -0.7 ? Math.log(-Math.expm1(x)) : Math.log1p(-Math.exp(x));
    }

    @Override
    public double apply(double x, double unused, double alsoUnused) {
        return of(x);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (out.length < Exponentials.SHORT) {
            return super.bind(node, in, out, producers);
        }
        return new Passes(this, in, out) {
            @Override
            void compute() {
                double[] x = in[0];
                Exponentials.exp(x, scratch, first);
                Loops.scale(-1, first, second);
                Exponentials.log1p(second, scratch, out);
                for (int i = 0; i < out.length; i++) {
                    if (x[i] > CANCELLING) {
                        out[i] = of(x[i]);
                    }
                }
            }
        };
    }

    @Override
    public Node partial(Node node, int input) {
        return Algebra.negate(Unary.Kind.EXP.of(Algebra.minus(node.input(0), node)));
    }
}
