package dev.ergodic.core.internal.run;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Watch;

/** A density under a {@link Watch}. */
public class WatchedDensity implements LogDensity {
    final RunWatch watch;
    private final LogDensity density;

    WatchedDensity(LogDensity density, RunWatch watch) {
        this.density = density;
        this.watch = watch;
    }

    public RunObserver observer() {
        return watch.observer();
    }

    @Override
    public int dimension() {
        return density.dimension();
    }

    @Override
    public double logDensity(double[] x) {
        watch.checkStop();
        try {
            return watch.countDensity(density.logDensity(x), x);
        } catch (Exception e) {
            throw watch.failedAt(x, e);
        }
    }

    /** Has every further ability. The types of {@link Sampling#using} ensure that only real ones are called. */
    static final class Differentiable extends WatchedDensity implements ThirdOrderLogDensity, MinibatchLogDensity {
        private final GradientLogDensity differentiable;

        Differentiable(GradientLogDensity density, RunWatch watch) {
            super(density, watch);
            differentiable = density;
        }

        @Override
        public double logDensityAndGradient(double[] x, double[] gradient) {
            watch.checkStop();
            try {
                return watch.countGradient(differentiable.logDensityAndGradient(x, gradient), x);
            } catch (Exception e) {
                throw watch.failedAt(x, e);
            }
        }

        @Override
        public void requireHessian() {
            ((HessianLogDensity) differentiable).requireHessian();
        }

        @Override
        public double logDensityAndHessian(double[] x, double[] gradient, double[][] hessian) {
            watch.checkStop();
            try {
                return watch.countGradient(
                        ((HessianLogDensity) differentiable).logDensityAndHessian(x, gradient, hessian), x);
            } catch (Exception e) {
                throw watch.failedAt(x, e);
            }
        }

        @Override
        public void contractThirdDerivatives(double[] x, double[][] weights, double[] result) {
            watch.checkStop();
            try {
                ((ThirdOrderLogDensity) differentiable).contractThirdDerivatives(x, weights, result);
            } catch (Exception e) {
                throw watch.failedAt(x, e);
            }
        }

        @Override
        public int rowCount() {
            return ((MinibatchLogDensity) differentiable).rowCount();
        }

        @Override
        public void minibatchGradient(double[] x, int[] rows, double[] gradient) {
            watch.checkStop();
            try {
                ((MinibatchLogDensity) differentiable).minibatchGradient(x, rows, gradient);
                watch.countGradient(0, x);
            } catch (Exception e) {
                throw watch.failedAt(x, e);
            }
        }
    }
}
