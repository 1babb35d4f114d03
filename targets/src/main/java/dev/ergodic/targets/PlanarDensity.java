package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import org.jspecify.annotations.Nullable;

/** A density in the plane whose derivatives of every order come from one method. */
abstract class PlanarDensity implements ThirdOrderLogDensity {
    private final Jet jet = new Jet();

    /** Returns the log density. Given a jet, sets its first derivatives and, if {@code higher}, the others. */
    abstract double evaluate(double x, double y, @Nullable Jet derivatives, boolean higher);

    @Override
    public final int dimension() {
        return 2;
    }

    @Override
    public final double logDensity(double[] x) {
        return evaluate(x[0], x[1], null, false);
    }

    @Override
    public final double logDensityAndGradient(double[] x, double[] gradient) {
        return withGradient(x, gradient, false);
    }

    @Override
    public final double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
        double value = withGradient(x, gradient, true);
        hessian[0][0] = jet.xx;
        hessian[0][1] = jet.xy;
        hessian[1][0] = jet.xy;
        hessian[1][1] = jet.yy;
        return value;
    }

    @Override
    public final void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
        evaluate(x[0], x[1], jet, true);
        result[0] = weights[0][0] * jet.xxx + 2 * weights[0][1] * jet.xxy + weights[1][1] * jet.xyy;
        result[1] = weights[0][0] * jet.xxy + 2 * weights[0][1] * jet.xyy + weights[1][1] * jet.yyy;
    }

    private double withGradient(double[] x, double[] gradient, boolean higher) {
        double value = evaluate(x[0], x[1], jet, higher);
        gradient[0] = jet.x;
        gradient[1] = jet.y;
        return value;
    }
}
