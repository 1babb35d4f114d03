package dev.ergodic.samplers.particles;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Particles;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Target;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Window;
import dev.ergodic.core.internal.Require;
import dev.ergodic.diagnostics.SteinDiscrepancy;
import dev.ergodic.samplers.adapt.Metrics;
import dev.ergodic.samplers.internal.Rows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** The one engine of the {@link Svgd} family: find starts, fit the cloud roughly, then follow the velocity field. */
final class ParticleExecution implements Execution<Particles> {
    private static final int DEFAULT_PARTICLES = 200;
    private static final int MOST_PARTICLES = 4000;
    private static final int ROUGH_ROUNDS = 40;
    private static final int SHIFT_HALVINGS = 12;
    private static final Problem BIASED = Problem.approximation(
            "A finite cloud of interacting particles is biased, and mostly too narrow.",
            "Add particles and see whether the estimates move, or use an exact sampler such as Nuts.");

    private final Svgd.Options options;
    private final Target<?> target;
    private final Context context;
    private final int count;
    private final CloudEvaluator evaluator;
    private final GaussianKernel kernel;
    private final ParticleStepper stepper;
    private Cloud cloud;
    /** Negative while the cloud is being fitted roughly. */
    private int iteration;
    /** Where the particles go next. It is kept, since working it out changes the stepper's memory. */
    private double[][] pending = new double[0][];

    ParticleExecution(Svgd.Options options, Target<? extends GradientLogDensity> target, Context context) {
        this.options = options;
        this.target = target;
        this.context = context;
        count = context.draws().orElse(DEFAULT_PARTICLES);
        Require.that(
                count >= 2 && count <= MOST_PARTICLES,
                "draws sets the number of particles, from 2 to %d, but is %d",
                MOST_PARTICLES,
                count);
        Require.that(context.sink().isEmpty(), "particles are no stream of draws, so they cannot go to a sink");
        evaluator = new CloudEvaluator(target, context);
        kernel = new GaussianKernel(count);
        stepper = ParticleStepper.of(options.stepping(), count * target.dimension());
        cloud = new Cloud(List.of(), Metric.identity(target.dimension()));
        iteration = options.learnsMetric() ? -ROUGH_ROUNDS : 0;
    }

    @Override
    public boolean finished() {
        return iteration == options.iterations();
    }

    @Override
    public void advance() {
        if (cloud.points().isEmpty()) {
            cloud = new Cloud(evaluator.start(count), cloud.metric());
            show(context.observer());
            return;
        }
        if (iteration < 0) {
            cloud = fittedRoughly();
        } else {
            if (pending.length == 0) {
                pending = follow();
            }
            cloud = evaluator.move(cloud, pending, iteration);
            pending = new double[0][];
        }
        iteration++;
        show(context.observer());
    }

    private void show(RunObserver observer) {
        if (observer.active()) {
            observer.populated(cloud.points().stream().map(Point::position).toArray(double[][]::new), null);
            observer.iterated(iteration < 0);
        }
    }

    @Override
    public Progress progress() {
        return Progress.of(iteration < 0 ? "warm-up" : "moving", Math.max(0.0, iteration) / options.iterations(), 0);
    }

    @Override
    public Particles result(RunRecord run) {
        List<Point> points = cloud.points();
        double[][] values =
                context.keptValues(points.stream().map(Point::position).toList());
        double discrepancy = points.isEmpty()
                ? Double.NaN
                : SteinDiscrepancy.of(
                                points.stream().map(Point::position).toArray(double[][]::new),
                                points.stream().map(Point::knownGradient).toArray(double[][]::new))
                        .value();
        return new Particles(context.keptNames(), values, discrepancy, problems(), run);
    }

    @Override
    public void persist(Archive archive) {
        iteration = archive.carry(iteration);
        int dimension = target.dimension();
        int started = archive.carry(cloud.points().size());
        List<Point> points = archive.restoring()
                ? Stream.generate(() -> new Point(new double[dimension]))
                        .limit(started)
                        .toList()
                : cloud.points();
        points.forEach(point -> point.persist(archive));
        cloud = new Cloud(points, cloud.metric().carriedBy(archive));
        int waiting = archive.carry(pending.length);
        pending = archive.restoring() ? new double[waiting][dimension] : pending;
        Arrays.stream(pending).forEach(archive::carry);
        evaluator.persist(archive);
        kernel.persist(archive);
        stepper.persist(archive);
    }

    /** Refits the metric, shifts the whole cloud by a damped Newton step, and stretches it towards the right spread. */
    private Cloud fittedRoughly() {
        Cloud fitted = new Cloud(cloud.points(), Metrics.automatic().fit(Window.of(cloud.points()), cloud.metric()));
        double[] shift = new double[target.dimension()];
        Arrays.stream(fitted.whiteGradients()).forEach(gradient -> Vectors.addScaled(shift, 1.0 / count, gradient));
        for (int halvings = 0; halvings < SHIFT_HALVINGS; halvings++) {
            Cloud shifted = evaluator.move(fitted, fitted.after(_ -> shift, Math.scalb(1.0, -halvings)), 0);
            if (shifted.totalLogDensity() >= fitted.totalLogDensity()) {
                fitted = shifted;
                break;
            }
        }
        double[] spreads = fitted.spreads();
        double[][] steps = fitted.whitePositions();
        for (double[] step : steps) {
            Arrays.setAll(step, k -> step[k] * (Math.pow(Math.clamp(spreads[k], 1.0 / 64, 64), -1.0 / 3) - 1));
        }
        return evaluator.move(fitted, fitted.after(i -> steps[i], 1), 0);
    }

    private double[][] follow() {
        double[][] positions = Rows.transpose(cloud.whitePositions());
        double[][] gradients = Rows.transpose(cloud.whiteGradients());
        kernel.update(positions, iteration);
        double[][] velocities = options.repulsion().velocities(positions, gradients, kernel);
        double size = options.stepSize().orElse(stepper.tunedSize((double) iteration / options.iterations()));
        KeyedRandom random = context.newRandom().rekey(0, iteration);
        double[][] steps = new double[count][positions.length];
        for (int i = 0; i < count; i++) {
            for (int k = 0; k < positions.length; k++) {
                steps[i][k] = stepper.step(k * count + i, velocities[k][i], gradients[k][i], size, random);
            }
        }
        return cloud.after(i -> steps[i], 1);
    }

    private List<Problem> problems() {
        List<Problem> problems = new ArrayList<>(evaluator.problems());
        problems.add(BIASED);
        if (!finished()) {
            problems.add(Problem.failure("The run stopped before the particles came to rest.", "Give it more time."));
            return problems;
        }
        SteinDiscrepancy found = cloud.discrepancy();
        double spread = Arrays.stream(cloud.spreads()).average().orElseThrow();
        if (!(found.value() < 3 * found.ofIndependentDraws() && spread < 2)) {
            problems.add(Problem.failure(
                    "The particles fit the target far worse than as many exact draws would.",
                    "Raise iterations, or change stepSize."));
        } else if (spread < 0.5) {
            problems.add(Problem.failure(
                    "The cloud has collapsed to about " + Math.round(100 * spread) + "% of the target's variance.",
                    "Add particles. In many dimensions, use Svgd.spos() or an exact sampler."));
        }
        return problems;
    }
}
