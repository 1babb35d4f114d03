package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;

/** A constant plus a weighted sum of any number of scalars. */
public final class Combination extends Operation {
    private final double offset;
    private final double[] weights;

    Combination(double offset, double[] weights) {
        this.offset = offset;
        this.weights = weights;
    }

    public double offset() {
        return offset;
    }

    /** Returns the weight of an input. */
    public double weight(int input) {
        return weights[input];
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double sum = offset;
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * in[i][0];
        }
        out[0] = sum;
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        return Algebra.times(weights[input], adjoint);
    }
}
