package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Summary;
import dev.ergodic.core.ThirdOrderLogDensity;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.diagnostics.ChainAnalysis;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Aaps;
import dev.ergodic.samplers.hamiltonian.H2mc;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Mams;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.hamiltonian.RiemannianHmc;
import dev.ergodic.samplers.hamiltonian.Walnuts;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.SamplerCheck;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Gradient samplers on targets whose curvature changes from place to place. Estimates are held to 5 Monte Carlo errors,
 * a false alarm in 6e-7 of comparisons if they are normal; those of rare events are skewed, so expect 1e-4 for a test.
 */
class CurvedTargetsTest {
    private static final double ERRORS = 5;
    private static final double[] EFFECTS = {28, 8, -3, 7, -1, 1, 18, 12};
    private static final double[] SIGMAS = {15, 10, 16, 11, 9, 11, 10, 18};

    private static Model centredSchools() {
        return Model.of(m -> {
            Real mu = m.param("mu", normal(0, 5));
            Real tau = m.param("tau", halfCauchy(5));
            Vec theta = m.params("theta", 8, normal(mu, tau));
            m.observe("y", normal(theta, Vec.of(SIGMAS)), EFFECTS);
        });
    }

    /** The posterior mean of f(τ) by quadrature over log τ, with θ and μ integrated out in closed form. */
    private static double schoolsTruth(DoubleUnaryOperator function) {
        double total = 0;
        double weighted = 0;
        for (int node = -20_000; node < 10_000; node++) {
            double tau = Math.exp((node + 0.5) / 1000);
            double precision = 1.0 / 25;
            double shift = 0;
            double log = Math.log(tau) - Math.log1p(tau * tau / 25);
            for (int j = 0; j < EFFECTS.length; j++) {
                double variance = SIGMAS[j] * SIGMAS[j] + tau * tau;
                precision += 1 / variance;
                shift += EFFECTS[j] / variance;
                log -= (Math.log(variance) + EFFECTS[j] * EFFECTS[j] / variance) / 2;
            }
            double weight = Math.exp(log + shift * shift / precision / 2) / Math.sqrt(precision);
            total += weight;
            weighted += weight * function.applyAsDouble(tau);
        }
        return weighted / total;
    }

    /** Also asks for a precision at which the comparison means something. */
    private static void assertMean(double[][] draws, DoubleUnaryOperator function, double truth, double largestError) {
        ChainAnalysis estimate = ChainAnalysis.of(Arrays.stream(draws)
                .map(chain -> Arrays.stream(chain).map(function).toArray())
                .toArray(double[][]::new));
        assertThat(estimate.mcseMean()).isLessThan(largestError);
        assertThat(estimate.mean()).isCloseTo(truth, within(ERRORS * estimate.mcseMean()));
    }

    private static void assertFunnelMarginal(double[][] y) {
        assertMean(y, v -> v, 2, 0.25);
        assertMean(y, v -> (v - 2) * (v - 2), 9, 1.5);
        assertMean(y, v -> v < -4 ? 1 : 0, 0.022750, 0.004);
        assertThat(Arrays.stream(y).flatMapToDouble(Arrays::stream).min().orElseThrow())
                .isLessThan(-7);
    }

    @Test
    void nutsIsFlaggedOnCentredSchoolsAndPointsToWalnuts() {
        Summary summary = Sampling.of(centredSchools())
                .using(Nuts.defaults())
                .draws(5000)
                .seed(1)
                .run()
                .summary();
        assertThat(summary.converged()).isFalse();
        assertThat(summary.toString()).contains("divergence", "Walnuts");
    }

    @Test
    @Tag("slow")
    void walnutsRecoversCentredSchools() {
        Model model = centredSchools();
        Chains fit = Sampling.of(model)
                .using(Walnuts.defaults())
                .draws(40_000)
                .keep("tau")
                .seed(1)
                .run();
        double[][] tau = fit.values("tau");
        DoubleUnaryOperator inTheNeck = t -> t < Math.exp(-1) ? 1 : 0;
        assertMean(tau, t -> t, schoolsTruth(t -> t), 0.12);
        assertMean(tau, Math::log, schoolsTruth(Math::log), 0.08);
        assertMean(tau, inTheNeck, schoolsTruth(inTheNeck), 0.015);
    }

    @Test
    @Tag("slow")
    void walnutsRecoversTheTenDimensionalFunnel() {
        Chains fit = Sampling.of(Targets.funnel(10))
                .using(Walnuts.defaults())
                .draws(120_000)
                .keep("x[9]")
                .seed(1)
                .run();
        assertFunnelMarginal(fit.values("x[9]"));
    }

    @Test
    void walnutsRecoversTheFunnel() {
        Chains fit = Sampling.of(Targets.funnel())
                .using(Walnuts.defaults())
                .draws(25_000)
                .seed(1)
                .run();
        assertFunnelMarginal(fit.values("x[1]"));
    }

    @Test
    @Tag("slow")
    void riemannianHmcRecoversTheFunnel() {
        Chains fit = Sampling.of(Targets.funnel())
                .using(RiemannianHmc.defaults())
                .draws(15_000)
                .seed(1)
                .run();
        assertFunnelMarginal(fit.values("x[1]"));
    }

    @Test
    void riemannianHmcEntersTheNeckThatStopsHmc() {
        Hmc hmc = Hmc.defaults().unitMetric().stepSize(0.1).steps(37);
        RiemannianHmc riemannian =
                RiemannianHmc.defaults().unitMetric().stepSize(0.14).steps(20).softAbs(1);
        Chains flat = fromTheMouth(hmc);
        assertThat(Arrays.stream(flat.pooled("x[1]")).min().orElseThrow()).isGreaterThan(-5.5);
        assertThat(flat.divergences()).isPositive();
        Chains curved = fromTheMouth(riemannian);
        assertThat(Arrays.stream(curved.pooled("x[1]")).min().orElseThrow()).isLessThan(-6);
        assertThat(curved.acceptanceRate()).isGreaterThan(0.98);
    }

    private static Chains fromTheMouth(ChainSampler<? super ThirdOrderLogDensity> sampler) {
        return Sampling.of(Targets.funnel())
                .using(sampler)
                .chains(1)
                .warmup(0)
                .draws(3000)
                .startAt(0, 2)
                .seed(1)
                .run();
    }

    /** The expected rates come from an independent implementation, by 40,000 transitions from exact draws. */
    @Test
    void acceptanceOnTheBananaFallsWithTheStepAsItShould() {
        double[] sizes = {0.2, 0.45, 0.6};
        double[] ofHmc = {0.977, 0.739, 0.379};
        double[] ofAaps = {0.780, 0.704, 0.402};
        for (int i = 0; i < sizes.length; i++) {
            Hmc hmc = Hmc.defaults().unitMetric().stepSize(sizes[i]).steps(20);
            Aaps aaps = Aaps.defaults().unitMetric().stepSize(sizes[i]).segments(8);
            assertThat(acceptance(hmc, Targets.banana())).isCloseTo(ofHmc[i], within(0.015));
            assertThat(acceptance(aaps, Targets.banana())).isCloseTo(ofAaps[i], within(0.015));
        }
    }

    @Test
    void malaAcceptsAtTheRateOfItsDiffusionLimit() {
        Mala mala = Mala.defaults().unitMetric().stepSize(1.65 * Math.pow(64, -1.0 / 6));
        assertThat(acceptance(mala, Targets.gaussian(64))).isCloseTo(0.575, within(0.02));
    }

    private static double acceptance(
            ChainSampler<GradientLogDensity> sampler, KnownTarget<ThirdOrderLogDensity> target) {
        double[][] starts = target.draws(40_000, 1);
        Kernel kernel = sampler.kernel(target.evaluator(), sampler.warmup().initialTuning(target.dimension()));
        KeyedRandom random = new KeyedRandom(2);
        Stats stats = new Stats();
        for (double[] start : starts) {
            kernel.step(new Point(start), random, stats);
        }
        return stats.acceptance();
    }

    @Test
    void aModelSuppliesTheHigherDerivatives() {
        Model model = Model.of(m -> m.param("rate", gamma(3, 2)));
        Sampling<ModelEvaluator> sampling = Sampling.of(model);
        assertMean(sampling.using(RiemannianHmc.defaults()).seed(1).run().values("rate"), r -> r, 1.5, 0.05);
        assertMean(sampling.using(H2mc.defaults()).draws(5000).seed(1).run().values("rate"), r -> r, 1.5, 0.05);
    }

    @Test
    void whatWarmupLearnsOfThePathSurvivesAPause() {
        for (ChainSampler<? super ThirdOrderLogDensity> sampler : List.<ChainSampler<? super ThirdOrderLogDensity>>of(
                Hmc.defaults(), Aaps.defaults(), Mams.defaults(), RiemannianHmc.defaults())) {
            Sampling<ThirdOrderLogDensity> banana = Sampling.of(Targets.banana());
            Chains straight = banana.using(sampler).chains(2).draws(50).seed(1).run();
            Chains paused = banana.using(new Interrupted<>(sampler))
                    .chains(2)
                    .draws(50)
                    .seed(1)
                    .run();
            assertThat(paused.pooled("x[0]")).isEqualTo(straight.pooled("x[0]"));
        }
    }

    @Test
    @Tag("slow")
    void hessianSamplersAreExactOnASkewedTarget() {
        SamplerCheck.of(H2mc.defaults(), Targets.skewed(6)).steps(60_000).run().assertPassed();
        SamplerCheck.of(RiemannianHmc.defaults(), Targets.skewed(4))
                .steps(6000)
                .run()
                .assertPassed();
    }
}
