package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/** The largest element of each run of so many consecutive elements. */
public final class Extreme extends Operation {
    private final int width;
    private final Shape shape;
    private final boolean shift;

    private Extreme(int width, Shape shape, boolean shift) {
        this.width = width;
        this.shape = shape;
        this.shift = shift;
    }

    /** Returns the largest element. */
    public static Node largest(Node values) {
        return Node.of(new Extreme(values.size(), Shape.SCALAR, false), values);
    }

    /**
     * Returns what to subtract from each run before taking exponentials: its largest element if that is finite, else
     * zero. It counts as a constant, so it must cancel out of the result.
     */
    public static Node shift(Node values, int width, Shape shape) {
        return Node.of(new Extreme(width, shape, true), values);
    }

    public int width() {
        return width;
    }

    /** Returns the result for one run, in scalar operations that have no derivative. */
    public Node ofScalars(Node[] run) {
        Node largest = run[0];
        for (int i = 1; i < run.length; i++) {
            largest = Node.of(Peak.OPERATION, largest, run[i]);
        }
        return shift ? Node.of(FiniteOrZero.OPERATION, largest) : largest;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] values = in[0];
        for (int run = 0; run < out.length; run++) {
            double largest = Double.NEGATIVE_INFINITY;
            for (int i = run * width; i < (run + 1) * width; i++) {
                largest = Math.max(largest, values[i]);
            }
            out[run] = shift && !Double.isFinite(largest) ? 0 : largest;
        }
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (shift) {
            return null;
        }
        Node ties = Node.of(Logic.AT_MOST, node, node.input(0));
        return Algebra.times(Algebra.div(adjoint, Algebra.sum(ties)), ties);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Extreme that && width == that.width && shift == that.shift;
    }

    @Override
    public int hashCode() {
        return width;
    }

    private static final class FiniteOrZero extends Pointwise {
        static final FiniteOrZero OPERATION = new FiniteOrZero();

        @Override
        public double apply(double a, double unused, double alsoUnused) {
            return Double.isFinite(a) ? a : 0;
        }

        @Override
        public Node partial(Node node, int input) {
            throw new AssertionError("derivatives are taken before small arrays are spelled out");
        }
    }
}
