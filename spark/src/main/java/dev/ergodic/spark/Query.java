package dev.ergodic.spark;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.model.ModelEvaluator;
import java.io.Serializable;
import java.util.Arrays;

/** Asks a model for numbers that are sums over its terms, so that the answers of shards add up. */
@FunctionalInterface
interface Query extends Serializable {
    double[] of(ModelEvaluator evaluator);

    /** Picks one of a model's densities. */
    @FunctionalInterface
    interface View extends Serializable {
        View POSTERIOR = evaluator -> evaluator;

        GradientLogDensity of(ModelEvaluator evaluator);
    }

    static Query value(View view, double[] x) {
        return evaluator -> new double[] {view.of(evaluator).logDensity(x)};
    }

    /** The gradient, and then the value. */
    static Query gradient(View view, double[] x) {
        return evaluator -> {
            double[] gradient = new double[x.length];
            double value = view.of(evaluator).logDensityAndGradient(x, gradient);
            double[] both = Arrays.copyOf(gradient, x.length + 1);
            both[x.length] = value;
            return both;
        };
    }

    /** The gradient, the value, and then the Hessian row by row. */
    static Query hessian(View view, double[] x) {
        return evaluator -> {
            double[] gradient = new double[x.length];
            double[][] hessian = new double[x.length][x.length];
            double value = ((HessianLogDensity) view.of(evaluator)).logDensityAndHessian(x, gradient, hessian);
            double[] all = Arrays.copyOf(gradient, startOfRow(x.length, x.length));
            all[x.length] = value;
            for (int i = 0; i < x.length; i++) {
                System.arraycopy(hessian[i], 0, all, startOfRow(i, x.length), x.length);
            }
            return all;
        };
    }

    static Query contraction(View view, double[] x, double[][] weights) {
        return evaluator -> {
            double[] result = new double[x.length];
            ((ThirdOrderLogDensity) view.of(evaluator)).contractThirdDerivatives(x, weights, result);
            return result;
        };
    }

    /** Returns where a row of the Hessian is in the answer to {@link #hessian}. */
    static int startOfRow(int row, int dimension) {
        return Math.multiplyExact(row + 1, dimension) + 1;
    }
}
