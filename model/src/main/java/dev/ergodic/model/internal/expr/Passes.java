package dev.ergodic.model.internal.expr;

/**
 * Computes a special function of long arrays in passes that the JIT compiler turns into SIMD. The passes need serve
 * ordinary arguments only: wherever their result is not finite, the scalar function is asked instead.
 */
abstract class Passes extends Instruction {
    final double[] first;
    final double[] second;
    final double[] scratch;
    private final Pointwise function;

    Passes(Pointwise function, double[][] in, double[] out) {
        super(function, in, out);
        this.function = function;
        first = new double[out.length];
        second = new double[out.length];
        scratch = new double[out.length];
    }

    /** Overwrites the output, and may overwrite the three spare arrays. */
    abstract void compute();

    @Override
    public final void run() {
        compute();
        if (Double.isFinite(Loops.sum(out))) {
            return;
        }
        double[] a = in[0];
        double[] b = in[in.length - 1];
        for (int i = 0; i < out.length; i++) {
            if (!Double.isFinite(out[i])) {
                out[i] = function.apply(a[a.length == 1 ? 0 : i], b[b.length == 1 ? 0 : i], 0);
            }
        }
    }
}
