package dev.ergodic.examples.gallery;

import static dev.ergodic.examples.gallery.Setting.*;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.MinibatchLogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.samplers.adapt.Minibatched;
import dev.ergodic.samplers.adapt.Tunable;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.hamiltonian.Aaps;
import dev.ergodic.samplers.hamiltonian.Barker;
import dev.ergodic.samplers.hamiltonian.H2mc;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Mams;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.hamiltonian.RiemannianHmc;
import dev.ergodic.samplers.hamiltonian.Walnuts;
import dev.ergodic.samplers.langevin.Fuse;
import dev.ergodic.samplers.langevin.Sgld;
import dev.ergodic.samplers.langevin.Ula;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.pdmp.BouncyParticle;
import dev.ergodic.samplers.pdmp.SgPdmp;
import dev.ergodic.samplers.pdmp.ZigZag;
import dev.ergodic.samplers.slice.EllipticalSlice;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.targets.KnownTarget;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The library's single chains, as exhibits. */
final class ChainExhibits {
    private static final String TUNED = "tuned";
    private static final String STEP = "stepSize";
    private static final Predicate<KnownTarget<?>> HAS_ROWS =
            target -> target.evaluator() instanceof MinibatchLogDensity;
    private static final Setting SPACING = logSlider("spacing", "Time between draws", 0.2, 20, 6);

    private ChainExhibits() {}

    static List<Exhibit> gradientFree() {
        return List.of(
                tunable("RandomWalk", LogDensity.class, RandomWalk.defaults(), 1, (walk, _) -> walk)
                        .about("Random-walk Metropolis", """
                            Proposes a normal step from the ellipse, and takes it or stays put. Small steps are all \
                            accepted and go nowhere; long ones are nearly all rejected."""),
                Exhibit.ofPlan("Metropolis", LogDensity.class, ChainExhibits::uniformSteps)
                        .with(logSlider("halfWidth", "Longest step", 0.05, 5, 1))
                        .about("Metropolis, uniform steps", """
                            The algorithm of 1953, with a proposal that its user wrote. It needs only a ratio of \
                            densities, and crosses a gap in the support if its steps are longer than the gap."""),
                Exhibit.of("Slice", LogDensity.class, scene -> Slice.defaults().maxSteps(scene.count("maxSteps")))
                        .with(count("maxSteps", "Most steps out", 1, 100, 100))
                        .about("Slice sampling", """
                            Draws a height under the density, steps out along a line until it is below that height, \
                            and shrinks back until it finds a point above. It never rejects."""),
                Exhibit.of("EllipticalSlice", LogDensity.class, _ -> EllipticalSlice.defaults())
                        .about("Elliptical slice sampling", """
                            Slices along an ellipse through the current point and a draw from a law that warm-up has \
                            fitted. The better that fit, the fewer points it tries."""),
                Exhibit.of(
                                "Gibbs",
                                LogDensity.class,
                                _ -> Gibbs.sweep().update(Slice.defaults(), 0).update(Slice.defaults(), 1))
                        .about("Slice within Gibbs", """
                            Updates one coordinate at a time, so it climbs a staircase. Along a ridge the stairs are \
                            tiny."""),
                Exhibit.of(
                                "ConditionalGibbs",
                                LogDensity.class,
                                scene -> Gibbs.sweep()
                                        .draw(0, normalConditional(scene.landscape.target, 0))
                                        .draw(1, normalConditional(scene.landscape.target, 1)))
                        .onlyOn(target -> List.of("standard", "ridge").contains(target.name()))
                        .about("Gibbs, exact conditionals", """
                            Draws each coordinate exactly, given the other. That takes algebra for each target, so it \
                            is offered on two normal ones."""));
    }

    static List<Exhibit> hamiltonian() {
        Class<GradientLogDensity> gradient = GradientLogDensity.class;
        return List.of(
                tunable("Mala", gradient, Mala.defaults(), 0.5, (mala, _) -> mala)
                        .about("MALA", "A random walk that drifts uphill, with a Metropolis test to keep it exact."),
                tunable("Barker", gradient, Barker.defaults(), 1, (barker, _) -> barker)
                        .about("Barker's proposal", """
                            The gradient picks only the sign of each step, never its length, so a steep slope cannot \
                            throw it far."""),
                tunable("Hmc", gradient, Hmc.defaults(), 0.1, (hmc, scene) -> hmc.steps(scene.count("steps")))
                        .with(steps(30))
                        .about("Hamiltonian Monte Carlo", """
                            Flicks a puck across the landscape, and tests where it ends. Raise the step size until \
                            the path blows up. The number of steps is jittered by up to a half."""),
                tunable("Nuts", gradient, Nuts.defaults(), 0.1, (nuts, _) -> nuts)
                        .about("NUTS", """
                            Doubles a trajectory, forwards or backwards, until it turns round, and picks a point from \
                            it. Nobody has to choose the length. A step that proves unstable is halved, up to four times."""),
                tunable("Walnuts", gradient, Walnuts.defaults(), 0.6, (walnuts, _) -> walnuts)
                        .about("WALNUTS", """
                            NUTS that halves a step as often as it takes to keep its error small. The attempts that it \
                            discards are drawn too. Try it in the funnel's neck."""),
                tunable("Aaps", gradient, Aaps.defaults(), 0.2, (aaps, scene) -> aaps.segments(scene.count("segments")))
                        .with(count("segments", "Further segments", 1, 16, 3).unless(TUNED))
                        .about("Apogee to apogee (AAPS)", """
                            Cuts a trajectory where it stops going downhill, follows a few such segments, and prefers \
                            a distant point on them."""),
                tunable("Mams", gradient, Mams.defaults(), 0.1, (mams, scene) -> mams.steps(scene.count("steps")))
                        .with(steps(30))
                        .about("Microcanonical (MAMS)", "Travels at constant speed. The gradient only steers."),
                tunable(
                                "RiemannianHmc",
                                ThirdOrderLogDensity.class,
                                RiemannianHmc.defaults(),
                                0.14,
                                (hmc, scene) -> hmc.steps(scene.count("steps")).softAbs(scene.get("softAbs")))
                        .with(
                                steps(20),
                                logSlider("softAbs", "SoftAbs α", 0.1, 100, 1).unless(TUNED))
                        .about("Riemannian HMC", """
                            The mass follows the local curvature. Each ellipse is the inverse metric: it narrows in a \
                            funnel's neck, so one step size suits the whole target."""),
                tunable("H2mc", HessianLogDensity.class, H2mc.defaults(), 1, (h2mc, _) -> h2mc)
                        .about("H2MC", """
                            Solves the Hamiltonian flow of the local quadratic exactly, which gives a normal proposal: \
                            the ellipse."""));
    }

    static List<Exhibit> approximate() {
        Class<GradientLogDensity> gradient = GradientLogDensity.class;
        return List.of(
                tunable("Ula", gradient, Ula.defaults(), 0.02, (ula, _) -> ula)
                        .speed(30)
                        .about("Unadjusted Langevin", """
                            MALA without the test. It never rejects, and its error stops falling at a bias that grows \
                            with the step."""),
                Exhibit.of("Fuse", gradient, scene -> Fuse.defaults().particles(scene.count("particles")))
                        .with(count("particles", "Particles", 1, 50, 10))
                        .about("FUSE", """
                            Langevin steps whose size comes from how far the particles have gone and the gradients \
                            that they have met. The first particle gives the draws."""),
                Exhibit.of("ZigZag", gradient, scene -> ZigZag.defaults().spacing(scene.get("spacing")))
                        .with(SPACING)
                        .about("Zig-Zag", """
                            Flies straight, and flips one component of its velocity at a rate that grows as the \
                            density falls. NUTS does the warm-up, whose metric tilts the directions."""),
                Exhibit.of(
                                "BouncyParticle",
                                gradient,
                                scene -> BouncyParticle.defaults()
                                        .spacing(scene.get("spacing"))
                                        .refreshRate(scene.get("refreshRate")))
                        .with(SPACING, logSlider("refreshRate", "Refresh rate", 0.01, 10, 1))
                        .about("Bouncy particle", """
                            Flies straight and bounces off the contours. Without fresh velocities it can circle the \
                            mode for ever."""));
    }

    static List<Exhibit> stochasticGradient() {
        return List.of(
                noisy("Sgld", Sgld.defaults(), 0.02).about("SGLD", """
                            Langevin steps on noisy gradients, with no test. The noise heats the chain, the more so \
                            the longer the step."""),
                noisy("SgPdmp.zigZag", SgPdmp.zigZag(), 0.2).about("Stochastic-gradient Zig-Zag", """
                            Trusts each noisy gradient for one step of time. A long step biases it, but its speed is \
                            fixed, so it cannot blow up."""),
                noisy("SgPdmp.bouncyParticle", SgPdmp.bouncyParticle(), 0.2)
                        .about("Stochastic-gradient bouncy particle", """
                            Bounces off the same noisy gradient that called for the bounce. Noise makes it turn more \
                            often, and so travel less far."""));
    }

    /** With the switch on, a sampler has its defaults. With it off, it is the textbook's, with no warm-up. */
    private static <D extends LogDensity, S extends Tunable<S> & Sampler<D, Chains>> Exhibit tunable(
            String name, Class<D> needs, S defaults, double stepSize, BiFunction<S, Scene, S> byHand) {
        return Exhibit.ofPlan(
                        name,
                        needs,
                        scene -> scene.on(TUNED)
                                ? Sampling.of(scene.target(needs))
                                        .using(defaults)
                                        .draws(Exhibit.DRAWS)
                                : untuned(
                                        scene.target(needs),
                                        byHand.apply(defaults.unitMetric().stepSize(scene.get(STEP)), scene)))
                .with(
                        toggle(TUNED, "Let it tune itself", defaults instanceof Nuts),
                        logSlider(STEP, "Step size", 0.005, 5, stepSize).unless(TUNED));
    }

    private static <S extends Minibatched<S> & Sampler<MinibatchLogDensity, ?>> Exhibit noisy(
            String name, S defaults, double stepSize) {
        return Exhibit.ofPlan(name, GradientLogDensity.class, scene -> {
                    S anchored = defaults.stepSize(scene.get(STEP)).unitMetric();
                    S plain = anchored.withoutControlVariates();
                    KnownTarget<GradientLogDensity> target = scene.target(GradientLogDensity.class);
                    if (HAS_ROWS.test(target)) {
                        S sampler =
                                (scene.on("controlVariates") ? anchored : plain).batchSize(scene.count("batchSize"));
                        return untuned(scene.target(MinibatchLogDensity.class), sampler);
                    }
                    KnownTarget.Builder<MinibatchLogDensity> noisy = KnownTarget.builder(
                            name, () -> new NoisyGradients(target.evaluator(), scene.get("noise")), target::draw);
                    return untuned(noisy.build(), plain.batchSize(1)).skipGradientCheck();
                })
                .with(
                        logSlider(STEP, "Step size", 0.002, 2, stepSize),
                        slider("noise", "Gradient noise (sd)", 0, 20, 2).onlyOn(HAS_ROWS.negate()),
                        count("batchSize", "Rows in a batch, of 1000", 1, 200, 10)
                                .onlyOn(HAS_ROWS),
                        toggle("controlVariates", "Control variates", false).onlyOn(HAS_ROWS))
                .onNoisyGradients()
                .speed(30);
    }

    /** An exact start leaves nothing to burn in, so all of the error is the sampler's. */
    private static <D extends LogDensity> Plan<?> untuned(KnownTarget<D> target, Sampler<? super D, ?> sampler) {
        return Sampling.of(target.startingFromExactDraws())
                .using(sampler)
                .warmup(0)
                .draws(Exhibit.DRAWS);
    }

    private static Setting steps(int initial) {
        return count("steps", "Steps in a trajectory", 1, 200, initial).unless(TUNED);
    }

    private static Plan<?> uniformSteps(Scene scene) {
        double halfWidth = scene.get("halfWidth");
        return untuned(scene.target(LogDensity.class), Metropolis.symmetric((x, random) -> {
            x[0] += random.nextDouble(-halfWidth, halfWidth);
            x[1] += random.nextDouble(-halfWidth, halfWidth);
        }));
    }

    private static Gibbs.Conditional normalConditional(KnownTarget<?> normal, int coordinate) {
        int other = 1 - coordinate;
        double slope = normal.covariance(0, 1) / normal.variance(other);
        double sd = Math.sqrt(normal.variance(coordinate) - slope * normal.covariance(0, 1));
        return (x, random) ->
                normal.mean(coordinate) + slope * (x[other] - normal.mean(other)) + sd * Variates.normal(random);
    }
}
