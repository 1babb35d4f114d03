package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/** tanh(x/2) with an absolute error of about 1e-15, in one pass that the JIT compiler turns into SIMD. */
final class HalfTanh extends Pointwise {
    static final HalfTanh OPERATION = new HalfTanh();

    private HalfTanh() {}

    static Node ofDifference(Node a, Node b) {
        return Node.of(OPERATION, Algebra.minus(a, b));
    }

    /** Returns the share of exp a (side 0) or exp b (side 1) in their sum, from the {@link #ofDifference}. */
    static Node share(Node tanh, int side) {
        return Algebra.times(0.5, side == 0 ? Algebra.plus(Node.ONE, tanh) : Algebra.minus(Node.ONE, tanh));
    }

    @Override
    public double apply(double x, double unused, double alsoUnused) {
        double tanh = orNaN(x);
        return Double.isNaN(tanh) ? saturated(x) : tanh;
    }

    /** NaN is the difference of equal infinities, whose shares are equal. Any other NaN shows in their maximum. */
    private static double saturated(double x) {
        return Double.isNaN(x) ? 0 : Math.signum(x);
    }

    /**
     * exp(x/16) is nearly p/q, a Padé approximant of degree 5, whose error grows only where tanh is flat. It would show
     * beyond |x| = 400, so the coefficients are scaled to overflow from about 340 on: that costs less than a clamp.
     */
    private static double orNaN(double x) {
        double square = x * x;
        double even = 30240 * 0x1p40 + square * (3360 * 0x1p32 + square * (30 * 0x1p24));
        double odd = x * (15120 * 0x1p36 + square * (420 * 0x1p28 + square * 0x1p20));
        double p = even + odd;
        double q = even - odd;
        p *= p;
        q *= q;
        p *= p;
        q *= q;
        p *= p;
        q *= q;
        p *= p;
        q *= q;
        return (p - q) / (p + q);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Sums.Step(this, in, out) {
            @Override
            public void run() {
                fill(in[0], out);
                if (Double.isNaN(sums.sum(out))) {
                    saturate(in[0], out);
                }
            }
        };
    }

    private static void fill(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = orNaN(x[i]);
        }
    }

    private static void saturate(double[] x, double[] out) {
        for (int i = 0; i < out.length; i++) {
            if (Double.isNaN(out[i])) {
                out[i] = saturated(x[i]);
            }
        }
    }

    @Override
    public Node partial(Node node, int input) {
        return Algebra.times(0.5, Algebra.minus(Node.ONE, Algebra.square(node)));
    }
}
