package dev.ergodic.targets;

import dev.ergodic.core.Simulator;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import org.jspecify.annotations.Nullable;

/** The density exp(−(r − radius − petal·cos 6θ)²/(2·variance)). At the origin its derivatives are taken as 0. */
final class Ring extends PlanarDensity {
    private static final double PETALS = 6;

    private final double radius;
    private final double petal;
    private final double precision;
    private final Jet residual = new Jet();
    private final Jet angle = new Jet();

    private Ring(double radius, double petal, double variance) {
        this.radius = radius;
        this.petal = petal;
        precision = 1 / variance;
    }

    static KnownTarget<ThirdOrderLogDensity> donut() {
        return describe("donut", 2.6, 0, 0.0165, 5).buildTrusted();
    }

    static KnownTarget<ThirdOrderLogDensity> flower() {
        return describe("flower", 3, 1.6, 0.0625, 8)
                .statistic("cos 6 theta", 1.6 / 6, x -> Math.cos(PETALS * Math.atan2(x[1], x[0])))
                .buildTrusted();
    }

    /** The closed forms ignore r &lt; 0 and the sampler r &gt; cap, which lie 5.6 and 13 sd out or more. */
    private static KnownTarget.Builder<ThirdOrderLogDensity> describe(
            String name, double radius, double petal, double variance, double cap) {
        double sd = Math.sqrt(variance);
        Simulator sampler = (random, x) -> {
            double theta;
            double r;
            // The area element weights each point by its radius.
            do {
                theta = 2 * Math.PI * random.nextDouble();
                r = radius + petal * Math.cos(PETALS * theta) + sd * Variates.normal(random);
            } while (cap * random.nextDouble() >= r);
            x[0] = r * Math.cos(theta);
            x[1] = r * Math.sin(theta);
        };
        double spread = variance + petal * petal / 2;
        double meanSquare = radius * radius + 3 * spread;
        Ring shape = new Ring(radius, petal, variance);
        return KnownTarget.<ThirdOrderLogDensity>builder(name, () -> new Ring(radius, petal, variance), sampler)
                .planarMoments(0, 0, meanSquare / 2, meanSquare / 2, 0)
                .statistic("r", radius + spread / radius, x -> Math.hypot(x[0], x[1]))
                .statistic("r^2", meanSquare, x -> Vectors.dot(x, x))
                .statistic("residual^2", 1, x -> -2 * shape.logDensity(x))
                .probability("first sector", 1.0 / 6, x -> x[1] > 0 && x[1] < Math.sqrt(3) * x[0])
                .logZ(Math.log(2 * Math.PI * radius * sd * Math.sqrt(2 * Math.PI)));
    }

    @Override
    double evaluate(double x, double y, @Nullable Jet derivatives, boolean higher) {
        double r = Math.sqrt(x * x + y * y);
        boolean regular = r > 0 && r < Double.POSITIVE_INFINITY;
        double inverse = regular ? 1 / r : 0;
        double cos = regular ? x * inverse : 1;
        double sin = regular ? y * inverse : 0;
        // Multiple-angle formulas are several times faster than atan2 and cos.
        double cos3 = cos * (4 * cos * cos - 3);
        double wave = petal * (2 * cos3 * cos3 - 1);
        double gap = r - radius - wave;
        if (derivatives != null) {
            derivatives.setLinear(0, 0, higher);
            if (regular) {
                double waveSlope = -2 * PETALS * petal * cos3 * sin * (3 - 4 * sin * sin);
                residual.setRadius(cos, sin, inverse, higher);
                angle.setAngle(cos, sin, inverse, higher);
                residual.addFunctionOf(angle, -waveSlope, PETALS * PETALS * wave, PETALS * PETALS * waveSlope);
                derivatives.addFunctionOf(residual, -precision * gap, -precision, 0);
            }
        }
        return -0.5 * precision * gap * gap;
    }
}
