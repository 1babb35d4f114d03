package dev.ergodic.targets;

import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import org.apache.commons.rng.UniformRandomProvider;
import org.apache.commons.statistics.distribution.NormalDistribution;
import org.apache.commons.statistics.distribution.TruncatedNormalDistribution;
import org.jspecify.annotations.Nullable;

/** A Rayleigh radius, and an angle whose offset from a spiral is a truncated normal. */
final class SwissRoll extends PlanarDensity {
    private static final double PITCH = 0.32;
    private static final double OFFSET_SD = 0.25 / PITCH;
    private static final double OFFSET_PRECISION = 1 / (OFFSET_SD * OFFSET_SD);
    private static final double SCALE = 3;
    private static final double PRECISION = 1 / (SCALE * SCALE);

    private final Jet offset = new Jet();
    private final Jet polar = new Jet();

    static KnownTarget<ThirdOrderLogDensity> target() {
        double offsetMass = NormalDistribution.of(0, OFFSET_SD).probability(-Math.PI, Math.PI);
        double offsetVariance =
                TruncatedNormalDistribution.of(0, OFFSET_SD, -Math.PI, Math.PI).getVariance();
        // The moments in x and y are by quadrature.
        return KnownTarget.<ThirdOrderLogDensity>builder("swissRoll", SwissRoll::new, SwissRoll::draw)
                .planarMoments(0, -0.005769, 9.000066, 8.999900, 0)
                .statistic("r", SCALE * Math.sqrt(Math.PI / 2), x -> Math.hypot(x[0], x[1]))
                .statistic("r^2", 2 * SCALE * SCALE, x -> Vectors.dot(x, x))
                .statistic("delta", 0, SwissRoll::offsetOf)
                .statistic("delta^2", offsetVariance, x -> Math.pow(offsetOf(x), 2))
                .logZ(Math.log(SCALE * SCALE * OFFSET_SD * Math.sqrt(2 * Math.PI) * offsetMass))
                .buildTrusted();
    }

    private static void draw(UniformRandomProvider random, double[] x) {
        double r = SCALE * Math.sqrt(2 * Variates.exponential(random));
        double delta;
        do {
            delta = OFFSET_SD * Variates.normal(random);
        } while (Math.abs(delta) >= Math.PI);
        x[0] = r * Math.cos(r / PITCH - delta);
        x[1] = r * Math.sin(r / PITCH - delta);
    }

    private static double offsetOf(double[] x) {
        return offsetOf(x[0], x[1], Math.hypot(x[0], x[1]));
    }

    private static double offsetOf(double x, double y, double r) {
        double delta = r / PITCH - Math.atan2(y, x);
        return delta - 2 * Math.PI * Math.rint(delta / (2 * Math.PI));
    }

    @Override
    double evaluate(double x, double y, @Nullable Jet derivatives, boolean higher) {
        double r = Math.sqrt(x * x + y * y);
        boolean regular = r > 0 && r < Double.POSITIVE_INFINITY;
        double delta = regular ? offsetOf(x, y, r) : 0;
        if (derivatives != null) {
            derivatives.setLinear(0, 0, higher);
            if (regular) {
                double inverse = 1 / r;
                offset.setLinear(0, 0, higher);
                polar.setRadius(x * inverse, y * inverse, inverse, higher);
                derivatives.addFunctionOf(polar, -PRECISION * r, -PRECISION, 0);
                offset.addFunctionOf(polar, 1 / PITCH, 0, 0);
                polar.setAngle(x * inverse, y * inverse, inverse, higher);
                offset.addFunctionOf(polar, -1, 0, 0);
                derivatives.addFunctionOf(offset, -OFFSET_PRECISION * delta, -OFFSET_PRECISION, 0);
            }
        }
        return -0.5 * (OFFSET_PRECISION * delta * delta + PRECISION * r * r);
    }
}
