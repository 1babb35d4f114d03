package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;

/**
 * x[0] = b[0] and x[t + 1] = a[t]·x[t] + b[t + 1], or the same from the last element down, which is its transpose. The
 * inputs are a, which is a scalar or one shorter than b, and b.
 */
public final class LinearRecurrence extends Operation {
    public static final LinearRecurrence FORWARD = new LinearRecurrence();
    public static final LinearRecurrence BACKWARD = new LinearRecurrence();

    private LinearRecurrence() {}

    public Node of(Node coefficients, Node increments) {
        return increments.size() < 2 ? increments : Node.of(this, coefficients, increments);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return inputs[1].shape();
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] a = in[0];
        double[] b = in[1];
        int last = out.length - 1;
        int step = this == FORWARD ? 1 : -1;
        int t = this == FORWARD ? 0 : last;
        int left = last;
        double x = b[t];
        out[t] = x;
        if (a.length == 1) {
            // Four steps at once, so that the processor waits for only one product and one sum among them.
            double a1 = a[0];
            double a2 = a1 * a1;
            double a3 = a2 * a1;
            double a4 = a2 * a2;
            for (; left >= 4 && a4 < Double.POSITIVE_INFINITY; left -= 4, t += 4 * step) {
                double b1 = b[t + step];
                double b2 = a1 * b1 + b[t + 2 * step];
                double b3 = a1 * b2 + b[t + 3 * step];
                double b4 = a1 * b3 + b[t + 4 * step];
                out[t + step] = a1 * x + b1;
                out[t + 2 * step] = a2 * x + b2;
                out[t + 3 * step] = a3 * x + b3;
                x = a4 * x + b4;
                out[t + 4 * step] = x;
            }
        }
        int mask = a.length == 1 ? 0 : -1;
        for (; left > 0; left--, t += step) {
            x = a[Math.min(t, t + step) & mask] * x + b[t + step];
            out[t + step] = x;
        }
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        Node scale = Algebra.factor(adjoint);
        Node ofIncrements = (this == FORWARD ? BACKWARD : FORWARD).of(node.input(0), Algebra.unscaled(adjoint));
        if (input == 1) {
            return Algebra.times(scale, ofIncrements);
        }
        Shape links = Shape.vector(node.size() - 1);
        Node share = Algebra.times(
                Gather.range(node, this == FORWARD ? 0 : 1, links),
                Gather.range(ofIncrements, this == FORWARD ? 1 : 0, links));
        return Algebra.times(scale, node.input(0).isScalar() ? Algebra.sum(share) : share);
    }
}
