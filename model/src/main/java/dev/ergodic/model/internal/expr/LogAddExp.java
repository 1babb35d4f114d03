package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import org.jspecify.annotations.Nullable;

/** log(exp a + exp b) on arrays. Its third input is exp(−|a − b|), which it shares with both derivatives. */
public final class LogAddExp extends Pointwise {
    public static final LogAddExp OPERATION = new LogAddExp();

    private LogAddExp() {}

    public static Node of(Node a, Node b) {
        return Node.of(OPERATION, a, b, Unary.Kind.DECAY.of(Algebra.minus(a, b)));
    }

    @Override
    public double apply(double a, double b, double decay) {
        // The difference of equal infinities is NaN.
        return Math.max(a, b) + ScalarMath.log1p(a == b ? 1 : decay);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (out.length < Exponentials.SHORT) {
            return super.bind(node, in, out, producers);
        }
        double[] scratch = new double[out.length];
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                evaluate(in, scratch, out);
            }
        };
    }

    private static void evaluate(double[][] in, double[] scratch, double[] out) {
        Loops.max(in[0], in[1], out);
        Vectors.copy(in[2], scratch);
        Exponentials.addLogOfFraction(scratch, out);
        if (Double.isNaN(Loops.sum(out))) {
            OPERATION.evaluate(in, out);
        }
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        return input == 2
                ? null
                : Node.of(Sigmoid.LOGISTIC, Algebra.minus(node.input(input), node.input(1 - input)), node.input(2));
    }
}
