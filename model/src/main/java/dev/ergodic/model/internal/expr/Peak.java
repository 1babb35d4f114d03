package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/** The larger of two values, as a shift that keeps exponentials in range. It cancels, so it has no derivative. */
public final class Peak extends Pointwise {
    public static final Peak OPERATION = new Peak();

    private Peak() {}

    @Override
    public double apply(double a, double b, double unused) {
        return Math.max(a, b);
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        Loops.max(in[0], in[1], out);
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        return null;
    }
}
