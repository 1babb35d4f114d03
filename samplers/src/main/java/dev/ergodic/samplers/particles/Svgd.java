package dev.ergodic.samplers.particles;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Particles;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Require;
import java.util.OptionalDouble;

/**
 * Stein variational gradient descent (Liu and Wang 2016) and its relatives, which differ in how particles repel.
 * {@code draws(n)} sets the number of particles, 200 by default; an iteration costs n gradients and n²·d arithmetic.
 * The cloud comes out too narrow, the more so in many dimensions, and the summary says that it is approximate.
 *
 * <p>By default the cloud is first shifted and scaled onto the target, and then moves in the coordinates of a metric
 * fitted to it, with steps that shrink over the run.
 */
public final class Svgd implements Sampler<GradientLogDensity, Particles> {
    private static final int ITERATIONS = 1000;

    private final Options options;

    /** How a velocity becomes a step. */
    enum Stepping {
        RMS_PROP,
        COIN,
        NOISY
    }

    record Options(
            Repulsion repulsion, Stepping stepping, int iterations, OptionalDouble stepSize, boolean learnsMetric) {}

    private Svgd(Options options) {
        this.options = options;
    }

    private static Svgd of(Repulsion repulsion, Stepping stepping) {
        return new Svgd(new Options(repulsion, stepping, ITERATIONS, OptionalDouble.empty(), true));
    }

    /** Returns SVGD itself (Liu and Wang 2016). */
    public static Svgd defaults() {
        return of(Repulsion.STEIN, Stepping.RMS_PROP);
    }

    /** Returns Coin SVGD (Sharrock and Nemeth 2023), which sets its steps by betting and has no step size. */
    public static Svgd coin() {
        return of(Repulsion.STEIN, Stepping.COIN);
    }

    /** Returns the blob method (Chen et al. 2018). */
    public static Svgd blob() {
        return of(Repulsion.BLOB, Stepping.RMS_PROP);
    }

    /** Returns the gradient flow with a smoothed density, GFSD (Liu et al. 2019). */
    public static Svgd gfsd() {
        return of(Repulsion.SMOOTHED_DENSITY, Stepping.RMS_PROP);
    }

    /** Returns the gradient flow with smoothed test functions, GFSF (Liu et al. 2019). An iteration costs n³. */
    public static Svgd gfsf() {
        return of(Repulsion.SMOOTHED_FUNCTIONS, Stepping.RMS_PROP);
    }

    /** Returns SPOS (Zhang et al. 2020): SVGD plus Langevin dynamics at a tenth of the speed. */
    public static Svgd spos() {
        return of(Repulsion.STEIN, Stepping.NOISY);
    }

    /** Sets the number of iterations. The default is 1000. */
    public Svgd iterations(int count) {
        Require.atLeast("iterations", count, 1);
        return new Svgd(new Options(
                options.repulsion(), options.stepping(), count, options.stepSize(), options.learnsMetric()));
    }

    /** Fixes the step size, in the units of the metric. */
    public Svgd stepSize(double size) {
        Require.that(options.stepping() != Stepping.COIN, "Coin SVGD has no stepSize");
        OptionalDouble step = OptionalDouble.of(Require.positive("stepSize", size));
        return new Svgd(new Options(
                options.repulsion(), options.stepping(), options.iterations(), step, options.learnsMetric()));
    }

    /** Moves the particles from their starts in the target's own units, as the papers do. */
    public Svgd unitMetric() {
        return new Svgd(
                new Options(options.repulsion(), options.stepping(), options.iterations(), options.stepSize(), false));
    }

    @Override
    public Execution<Particles> start(Target<? extends GradientLogDensity> target, Context context) {
        return new ParticleExecution(options, target, context);
    }
}
