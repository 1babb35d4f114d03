package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/** Sums over all elements. */
public final class Reduction extends Operation {
    public static final Reduction SUM = new Reduction();
    /** The sum of the products of two inputs of one shape. */
    public static final Reduction DOT = new Reduction();
    /** The sum of {@link Sigmoid#SOFTPLUS}, on the same inputs. Its error is absolute, which suits a log density. */
    public static final Reduction SOFTPLUS_SUM = new Reduction();

    /** So many factors of at most 2 cannot overflow. */
    private static final int FACTORS_PER_LOG = 1000;

    private Reduction() {}

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.SCALAR;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        out[0] = this == DOT ? Vectors.dot(in[0], in[1]) : this == SUM ? Loops.sum(in[0]) : softplusSum(in[0], in[1]);
    }

    private static double softplusSum(double[] x, double[] decay) {
        double total = 0;
        for (int start = 0; start < x.length; start += FACTORS_PER_LOG) {
            int end = Math.min(x.length, start + FACTORS_PER_LOG);
            double even = 1;
            double odd = 1;
            double twicePositive = 0;
            int i = start;
            for (; i < end - 1; i += 2) {
                even *= 1 + decay[i];
                odd *= 1 + decay[i + 1];
                twicePositive += (x[i] + Math.abs(x[i])) + (x[i + 1] + Math.abs(x[i + 1]));
            }
            total += Math.log(even * odd) + twicePositive / 2;
            if (i < end) {
                total += Sigmoid.SOFTPLUS.apply(x[i], decay[i], 0);
            }
        }
        if (Double.isNaN(total)) {
            // x + |x| is NaN at −∞, where softplus is 0.
            total = 0;
            for (int i = 0; i < x.length; i++) {
                total += Sigmoid.SOFTPLUS.apply(x[i], decay[i], 0);
            }
        }
        return total;
    }

    @Override
    public @Nullable Node adjoint(Node node, int input, Node adjoint) {
        if (this == SUM) {
            return adjoint;
        }
        if (this == SOFTPLUS_SUM) {
            return Sigmoid.SOFTPLUS.adjoint(node, input, adjoint);
        }
        if (node.input(0) == node.input(1)) {
            return input == 0 ? Algebra.times(Algebra.times(2, adjoint), node.input(0)) : null;
        }
        return Algebra.times(adjoint, node.input(1 - input));
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        return this == SUM ? Algebra.sum(inputs[0]) : node.with(inputs);
    }
}
