package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import org.jspecify.annotations.Nullable;

/** A normal x, and a y that is normal around a curve: y ~ N(curve(x), varianceY). */
final class BentGaussian extends PlanarDensity {
    private static final double FREQUENCY = 5;

    private final Shape shape;
    private final double precisionX;
    private final double precisionY;
    private final double constant;
    private final Jet residual = new Jet();

    /** The curve is offset + slope·x + bend·x² + wave·sin 5x. */
    private record Shape(double varianceX, double varianceY, double offset, double slope, double bend, double wave) {
        double curve(double x) {
            return offset + (slope + bend * x) * x + (wave == 0 ? 0 : wave * Math.sin(FREQUENCY * x));
        }

        double standardisedResidual(double[] x) {
            return (x[1] - curve(x[0])) / Math.sqrt(varianceY);
        }
    }

    private BentGaussian(Shape shape) {
        this.shape = shape;
        precisionX = 1 / shape.varianceX();
        precisionY = 1 / shape.varianceY();
        constant = 0.5 * Math.log(precisionX * precisionY) - SphericalGaussian.LOG_TWO_PI;
    }

    static KnownTarget<ThirdOrderLogDensity> banana() {
        return describe("banana", new Shape(4, 3.0 / 16, 1.2, 0.125, -0.2, 0))
                .moments(i -> i == 0 ? 0 : 0.4, (i, j) -> i != j ? 0.5 : i == 0 ? 4 : 1.53)
                .statistic("x", 0, x -> x[0])
                .statistic("y", 0.4, x -> x[1])
                .statistic("x^2", 4, x -> x[0] * x[0])
                .buildTrusted();
    }

    static KnownTarget<ThirdOrderLogDensity> squiggle() {
        return describe("squiggle", new Shape(2, 15.0 / 32, 0, 0.125, 0, -1))
                .planarMoments(0, 0, 2, 1, 0.25)
                .statistic("(y + sin 5x)^2", 0.5, x -> Math.pow(x[1] + Math.sin(FREQUENCY * x[0]), 2))
                .buildTrusted();
    }

    private static KnownTarget.Builder<ThirdOrderLogDensity> describe(String name, Shape shape) {
        return KnownTarget.<ThirdOrderLogDensity>builder(name, () -> new BentGaussian(shape), (random, x) -> {
                    x[0] = Math.sqrt(shape.varianceX()) * Variates.normal(random);
                    x[1] = shape.curve(x[0]) + Math.sqrt(shape.varianceY()) * Variates.normal(random);
                })
                .statistic("residual", 0, shape::standardisedResidual)
                .statistic("residual^2", 1, x -> Math.pow(shape.standardisedResidual(x), 2))
                .logZ(0);
    }

    @Override
    double evaluate(double x, double y, @Nullable Jet derivatives, boolean higher) {
        double curve = shape.curve(x);
        // Far out x² overflows, and the sine of an infinite x is NaN.
        double gap = Double.isFinite(x) && Double.isFinite(curve) ? y - curve : Double.POSITIVE_INFINITY;
        if (derivatives != null) {
            double waveSlope = shape.wave() == 0 ? 0 : shape.wave() * FREQUENCY * Math.cos(FREQUENCY * x);
            residual.setLinear(-shape.slope() - 2 * shape.bend() * x - waveSlope, 1, higher);
            derivatives.setLinear(-precisionX * x, 0, higher);
            if (higher) {
                residual.xx = shape.wave() * FREQUENCY * FREQUENCY * Math.sin(FREQUENCY * x) - 2 * shape.bend();
                residual.xxx = FREQUENCY * FREQUENCY * waveSlope;
                derivatives.xx = -precisionX;
            }
            derivatives.addFunctionOf(residual, -precisionY * gap, -precisionY, 0);
        }
        return constant - 0.5 * (precisionX * x * x + precisionY * gap * gap);
    }
}
