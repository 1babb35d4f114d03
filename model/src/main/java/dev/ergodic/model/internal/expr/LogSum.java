package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/**
 * A sum of logarithms, taken as the logarithm of a product. It is put in after the derivatives have been taken. Where
 * the product overflows, or is so near one that its rounding would show, the terms are added one by one.
 */
public final class LogSum extends Operation {
    /** The sum of log(1 + a), for a ≥ 0. */
    public static final LogSum OF_ONE_PLUS = new LogSum();
    /** The sum of {@link LogAddExp}, on the same inputs. */
    public static final LogSum OF_ADDED_EXPONENTIALS = new LogSum();

    /** The product loses up to 1e-16 for each term, so this mean term leaves 13 digits. */
    private static final double SMALLEST_MEAN = 1e-3;

    private LogSum() {}

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        double[] excesses = in[in.length - 1];
        Sums sums = new Sums(excesses.length);
        double[] terms = new double[excesses.length];
        double[] scratch = new double[excesses.length];
        return new Instruction(this, in, out) {
            @Override
            public void run() {
                double total = sums.logProductOfOnePlus(excesses);
                double larger = 0;
                if (in.length > 1) {
                    Loops.max(in[0], in[1], terms);
                    larger = sums.sum(terms);
                }
                if (Double.isFinite(total) && total + Math.abs(larger) >= SMALLEST_MEAN * terms.length) {
                    out[0] = total + larger;
                    return;
                }
                if (in.length > 1) {
                    LogAddExp.evaluate(in, scratch, terms);
                } else {
                    Exponentials.log1p(excesses, scratch, terms);
                }
                out[0] = sums.sum(terms);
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
