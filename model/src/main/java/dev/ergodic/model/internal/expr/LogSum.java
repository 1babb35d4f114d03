package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/**
 * The sum of log(1 + a), for a ≥ 0, taken as the logarithm of a product. It is put in after the derivatives have been
 * taken. Where the product overflows, or is so near one that its rounding would show, the terms are added one by one.
 */
public final class LogSum extends Operation {
    public static final LogSum OF_ONE_PLUS = new LogSum();

    /** The product loses up to 1e-16 for each term, so this mean term leaves 13 digits. */
    private static final double SMALLEST_MEAN = 1e-3;

    private LogSum() {}

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        double[] terms = new double[in[0].length];
        double[] scratch = new double[terms.length];
        return new Sums.Step(this, in, out) {
            @Override
            public void run() {
                out[0] = sums.logProduct(1, in[0]);
                if (!Double.isFinite(out[0]) || out[0] < SMALLEST_MEAN * terms.length) {
                    Exponentials.log1p(in[0], scratch, terms);
                    out[0] = sums.sum(terms);
                }
            }
        };
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        throw new AssertionError("derivatives are taken before fusion");
    }

    @Override
    public boolean keepsNoArrays() {
        return true;
    }
}
