package dev.ergodic.model.internal.expr;

import dev.ergodic.model.Shape;

/** The sum of the logarithms of an array, from a few logarithms of products. It is put in after the derivatives. */
public final class LogProduct extends Operation {
    public static final LogProduct OPERATION = new LogProduct();

    private static final int GROUP = 8;
    /** A group of factors within this of one, times a product within its square, is still a normal number. */
    private static final double FAR = 1e30;

    private LogProduct() {}

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] x = in[0];
        double sum = 0;
        double product = 1;
        int i = 0;
        for (; i <= x.length - GROUP && areModerate(x, i) && areModerate(x, i + 4); i += GROUP) {
            product *= ((x[i] * x[i + 1]) * (x[i + 2] * x[i + 3])) * ((x[i + 4] * x[i + 5]) * (x[i + 6] * x[i + 7]));
            if (product > FAR * FAR || product < 1 / (FAR * FAR)) {
                sum += Math.log(product);
                product = 1;
            }
        }
        for (; i < x.length; i++) {
            sum += Math.log(x[i]);
        }
        out[0] = sum + Math.log(product);
    }

    private static boolean areModerate(double[] x, int i) {
        return isModerate(x[i]) && isModerate(x[i + 1]) && isModerate(x[i + 2]) && isModerate(x[i + 3]);
    }

    private static boolean isModerate(double x) {
        return x > 1 / FAR && x < FAR;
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
