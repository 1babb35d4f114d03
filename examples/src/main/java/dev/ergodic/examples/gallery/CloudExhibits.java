package dev.ergodic.examples.gallery;

import static dev.ergodic.examples.gallery.Setting.*;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.samplers.approximate.Laplace;
import dev.ergodic.samplers.approximate.Pathfinder;
import dev.ergodic.samplers.approximate.PosteriorMode;
import dev.ergodic.samplers.ensemble.Ensemble;
import dev.ergodic.samplers.independent.GridQuadrature;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.independent.MonteCarlo;
import dev.ergodic.samplers.independent.QuasiMonteCarlo;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.samplers.independent.Simulation;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.particles.Svgd;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.ParallelTempering;
import dev.ergodic.samplers.tempering.Smc;
import dev.ergodic.samplers.tempering.Tempered;
import java.util.List;

/** The library's methods that scatter points or move many at once, as exhibits. */
final class CloudExhibits {
    /** The peak is known only from exact draws, which fall a little short of it. */
    private static final double ENVELOPE_MARGIN = 0.1;

    private static final String PARTICLES = "particles";
    private static final Setting CLOUD = count(PARTICLES, "Particles", 100, 4000, 2000);

    private CloudExhibits() {}

    static List<Exhibit> independent() {
        return List.of(
                Exhibit.of(
                                "GridQuadrature",
                                LogDensity.class,
                                scene -> GridQuadrature.of(scene.landscape.lowerCorner(), scene.landscape.upperCorner())
                                        .pointsPerAxis(scene.count("points")))
                        .with(count("points", "Points on each axis", 3, 100, 36))
                        .about("Grid", """
                            Weighs the midpoint of each cell of a box, then those of a coarser grid as a check. \
                            Unbeatable in the plane, but for the mass outside the box."""),
                Exhibit.ofPlan(
                                "MonteCarlo",
                                LogDensity.class,
                                scene -> Sampling.of(Simulation.of(2, scene.landscape.target::draw))
                                        .using(MonteCarlo.defaults())
                                        .draws(Exhibit.DRAWS))
                        .about("Exact draws", """
                            Independent draws from the target itself, which real problems do not offer. This is what \
                            the other methods are trying to match."""),
                Exhibit.of("Rejection", LogDensity.class, scene -> rejection(scene.landscape, scene.get("slack")))
                        .with(logSlider("slack", "Envelope over the peak", 1, 20, 1))
                        .about("Rejection sampling", """
                            Throws points into a box, and keeps each in proportion to the density there. What it keeps \
                            is exact within the box, and the rest is waste."""),
                Exhibit.of(
                                "Importance",
                                LogDensity.class,
                                scene -> Importance.of(scene.landscape.normal(scene.get("width"))))
                        .with(logSlider("width", "Width of the proposal", 0.1, 2, 0.4))
                        .about("Importance sampling", """
                            Keeps every draw from a normal proposal, with a weight that its area shows. Make the \
                            proposal too narrow, and a few points carry everything."""),
                Exhibit.of(
                                "QuasiMonteCarlo",
                                LogDensity.class,
                                scene -> QuasiMonteCarlo.of(scene.landscape.box())
                                        .replicates(scene.count("replicates")))
                        .with(count("replicates", "Replicates", 2, 32, 8))
                        .about("Quasi-Monte Carlo", """
                            Importance sampling on a box, from points that avoid each other. On a smooth target its \
                            error falls faster than that of independent draws."""));
    }

    static List<Exhibit> populations() {
        return List.of(
                Exhibit.ofPlan(
                                "Ensemble",
                                LogDensity.class,
                                scene -> Sampling.of(scene.target(LogDensity.class))
                                        .using(Ensemble.defaults()
                                                .walkers(scene.count("walkers"))
                                                .stretchShare(scene.get("stretchShare")))
                                        .draws(Exhibit.DRAWS / scene.count("walkers")))
                        .with(
                                count("walkers", "Walkers", 8, 100, 24),
                                slider("stretchShare", "Share of stretch moves", 0, 1, 0.5))
                        .speed(2)
                        .about("Ensemble", """
                            Each walker moves along the line to another (a stretch), or by the difference of two \
                            others (differential evolution). The ensemble's shape is the proposal."""),
                Exhibit.ofPlan(
                                "ParallelTempering",
                                LogDensity.class,
                                scene -> tempered(
                                                scene,
                                                ParallelTempering.of(RandomWalk.defaults())
                                                        .rungs(scene.count("rungs"))
                                                        .stepsPerScan(1)
                                                        .scansPerDraw(1))
                                        .draws(Exhibit.DRAWS))
                        .with(count("rungs", "Rungs", 2, 12, 5))
                        .about("Parallel tempering", """
                            Walks on a ladder of targets, from a broad normal to the real one, and swaps neighbours. \
                            Hot rungs cross the valleys, and the cold one gives the draws."""),
                Exhibit.ofPlan(
                                "Smc",
                                LogDensity.class,
                                scene -> tempered(scene, Smc.defaults().stageEss(scene.get("stageEss")))
                                        .draws(scene.count(PARTICLES)))
                        .with(CLOUD, slider("stageEss", "Share of ESS kept in a stage", 0.3, 0.99, 0.9))
                        .speed(1)
                        .about("Sequential Monte Carlo", """
                            Cools a cloud from a broad normal to the target. Each stage reweighs, resamples and \
                            moves it, and the weights give log Z."""),
                Exhibit.ofPlan(
                                "Smc.annealedImportance",
                                LogDensity.class,
                                scene -> tempered(scene, Smc.defaults().annealedImportance())
                                        .draws(scene.count(PARTICLES)))
                        .with(CLOUD)
                        .speed(2)
                        .about("Annealed importance sampling", """
                            Cools a cloud without ever resampling it, so each particle stays independent and carries \
                            its whole history in its weight."""),
                Exhibit.ofPlan(
                                "NestedSampling",
                                LogDensity.class,
                                scene -> tempered(
                                        scene, NestedSampling.defaults().livePoints(scene.count("livePoints"))))
                        .with(count("livePoints", "Live points", 50, 1000, 500))
                        .about("Nested sampling", """
                            Retires the lowest tenth of its live points, and replaces them from a broad normal, above \
                            that level. The retired points, weighted, are the draws."""));
    }

    static List<Exhibit> particles() {
        return List.of(
                stein("Svgd", Svgd.defaults())
                        .about(
                                "SVGD",
                                "Gradients, smoothed by a kernel, pull the particles in, and the kernel pushes them apart."),
                stein("Svgd.coin", Svgd.coin())
                        .about("Coin SVGD", "SVGD with no step size: each particle bets its winnings on its velocity."),
                stein("Svgd.blob", Svgd.blob())
                        .about("Blob", "The particles descend a divergence in which each of them is a small blob."),
                stein("Svgd.gfsd", Svgd.gfsd())
                        .about("GFSD", "Each particle climbs the target and descends a smoothed density of the cloud."),
                stein("Svgd.gfsf", Svgd.gfsf())
                        .about(
                                "GFSF",
                                "Smooths the test functions and not the density, at the cost of a linear solve."),
                stein("Svgd.spos", Svgd.spos())
                        .about("SPOS", "SVGD with Langevin noise, which keeps the cloud from collapsing."));
    }

    static List<Exhibit> fits() {
        return List.of(
                Exhibit.of("PosteriorMode", GradientLogDensity.class, _ -> PosteriorMode.defaults())
                        .speed(2)
                        .about(
                                "Posterior mode",
                                "L-BFGS climbs to a peak. That is one point, and may be far from most of the mass."),
                Exhibit.of("Laplace", GradientLogDensity.class, _ -> Laplace.defaults())
                        .speed(15)
                        .about("Laplace approximation", """
                            Climbs to a mode, and draws from the normal law with the curvature there. The dots and the \
                            error use the importance weights that check it."""),
                Exhibit.of("Pathfinder", GradientLogDensity.class, _ -> Pathfinder.defaults())
                        .speed(15)
                        .about("Pathfinder, one path", """
                            Fits a normal law at each step of a climb, and draws from the best, with importance \
                            weights. By default the library mixes four such paths."""));
    }

    private static Rejection rejection(Landscape landscape, double slack) {
        double logBound = landscape.survey().peak() - landscape.box().logDensity(landscape.centre());
        return Rejection.of(landscape.box(), logBound + ENVELOPE_MARGIN + Math.log(slack));
    }

    private static Plan<?> tempered(Scene scene, Sampler<? super TemperingPath<LogDensity>, ?> sampler) {
        return Sampling.of(Tempered.of(scene.target(LogDensity.class), scene.landscape.normal(0.6)))
                .using(sampler);
    }

    private static Exhibit stein(String name, Svgd sampler) {
        return Exhibit.ofPlan(
                        name,
                        GradientLogDensity.class,
                        scene -> Sampling.of(scene.target(GradientLogDensity.class))
                                .using(sampler.unitMetric().iterations(scene.count("iterations")))
                                .draws(scene.count(PARTICLES)))
                .with(count(PARTICLES, "Particles", 2, 400, 150), count("iterations", "Iterations", 50, 2000, 600))
                .speed(30);
    }
}
