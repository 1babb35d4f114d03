package dev.ergodic.integration;

import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.MarkovSampler;
import dev.ergodic.core.chain.Tuning;
import dev.ergodic.core.chain.Warmup;
import dev.ergodic.model.Expr;
import dev.ergodic.model.Model;
import dev.ergodic.model.ModelEvaluator;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.independent.GridQuadrature;
import dev.ergodic.samplers.independent.Importance;
import dev.ergodic.samplers.tempering.Smc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Faults of other libraries that lie between a model and its sampler. Five standard errors: false alarms under 1e-5. */
class ModelPitfallsTest {
    private static final Model SCALE = Model.of(m -> m.param("scale", halfCauchy(1)));

    private static void assertNear(VariableSummary variable, double mean, double sd) {
        assertThat(variable.mean()).isCloseTo(mean, within(5 * variable.mcseMean()));
        assertThat(variable.sd()).isCloseTo(sd, within(5 * variable.mcseSd()));
    }

    @Test
    void aBranchIsNotFrozenWhereItWasFirstEvaluated() {
        ModelEvaluator density = Model.of(m -> {
                    Real x = m.param("x", flat());
                    m.factor(Expr.where(
                            x.lessThan(0), x.square().times(-0.5), x.square().times(-2)));
                })
                .evaluator();
        double[] gradient = new double[1];
        assertThat(density.logDensityAndGradient(new double[] {-1}, gradient)).isEqualTo(-0.5);
        assertThat(density.logDensityAndGradient(new double[] {1}, gradient)).isEqualTo(-2);
        assertThat(gradient).containsExactly(-4);
    }

    @Test
    void anOrderedPriorIsDrawnInOrderAndHasAnEvidenceOfOne() {
        Model pair = Model.of(m -> m.params("v", 2, normal(0, 1).ordered()));
        WeightedDraws prior = Sampling.of(pair)
                .using(Importance.fromPrior())
                .draws(20_000)
                .seed(1)
                .run();
        assertNear(prior.summary().get("v[1]"), 1 / Math.sqrt(Math.PI), Math.sqrt(1 - 1 / Math.PI));
        assertThat(Sampling.of(pair)
                        .using(Smc.defaults())
                        .draws(500)
                        .seed(1)
                        .run()
                        .logEvidence())
                .isCloseTo(0, within(1e-9));
        WeightedDraws integral =
                Sampling.of(pair).using(GridQuadrature.of(2, -14, 7)).run();
        assertThat(integral.logEvidence()).isCloseTo(0, within(1e-3));
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 1, 500})
    void theFirstStepLeavesFromTheUsersStart(double start) {
        List<Double> origins = new ArrayList<>();
        Nuts nuts = Nuts.defaults();
        MarkovSampler<GradientLogDensity> observed = new MarkovSampler<>() {
            @Override
            public Warmup warmup() {
                return nuts.warmup();
            }

            @Override
            public Kernel kernel(GradientLogDensity density, Tuning tuning) {
                Kernel kernel = nuts.kernel(density, tuning);
                return (point, random, stats) -> {
                    origins.add(Math.exp(point.position()[0]));
                    kernel.step(point, random, stats);
                };
            }
        };
        Sampling.of(SCALE)
                .using(observed)
                .chains(1)
                .draws(1)
                .startAt(start)
                .seed(1)
                .run();
        assertThat(origins.get(0)).isCloseTo(start, withinPercentage(1e-10));
    }

    @Test
    void aStartOutsideTheSupportIsRefusedByName() {
        assertThatThrownBy(() -> Sampling.of(SCALE).using(Nuts.defaults()).startAt(-3))
                .hasMessageContainingAll("scale", "-3");
    }

    @Test
    void aNanGradientEndsInAnErrorThatNamesTermAndParameter() {
        Model model = Model.of(m -> {
            Real level = m.param("level", normal(0, 1));
            m.factor("root", level.minus(level).sqrt());
        });
        assertThatThrownBy(Sampling.of(model).using(Nuts.defaults()).seed(1)::run)
                .hasMessageContainingAll("gradient", "root", "level");
    }

    @Test
    void withNoRowsThePosteriorIsThePrior() {
        Model regression = Model.of(m -> {
            Real slope = m.param("slope", normal(1, 2));
            Real sigma = m.param("sigma", exponential(1));
            m.observe("y", normal(Vec.of(new double[0]).times(slope), sigma), new double[0]);
        });
        Summary summary = Sampling.of(regression)
                .using(Nuts.defaults())
                .draws(4000)
                .seed(1)
                .run()
                .summary();
        assertNear(summary.get("slope"), 1, 2);
        assertThat(summary.get("sigma").mean())
                .isCloseTo(1, within(5 * summary.get("sigma").mcseMean()));
    }

    @Test
    void farTailsKeepTheirValuesAndGradients() {
        // log Φ(−z) = −z²/2 − log(z√2π) + log(1 − 1/z² + 3/z⁴ − ...), whose slope is z + 1/z − 2/z³ + ...
        double z = 100;
        double logTail = -z * z / 2 - Math.log(z * Math.sqrt(2 * Math.PI)) + Math.log1p(-1e-4 + 3e-8 - 15e-12);
        assertTerm(x -> normal(0, 1).logCdf(x), -z, logTail, z + 1 / z - 2e-6);
        assertTerm(x -> normal(0, 1).logSurvival(x), z, logTail, -(z + 1 / z - 2e-6));
        assertTerm(x -> exponential(1).logSurvival(x), 2000, -2000, -1);
        assertTerm(x -> cauchy(0, 1).logSurvival(x), 1e30, -Math.log(Math.PI * 1e30), -1e-30);
        assertTerm(x -> bernoulliLogit(x).logDensity(Real.of(1)), -2000, -2000, 1);
        assertTerm(
                x -> normal(x, 1).truncated(0, Double.POSITIVE_INFINITY).logDensity(Real.of(0.01)),
                -z,
                -100.01 * 100.01 / 2 - Math.log(Math.sqrt(2 * Math.PI)) - logTail,
                0.01 - 1 / z + 2e-6 - 1e-9);
    }

    private static void assertTerm(Function<Real, Expr> term, double x, double value, double slope) {
        double[] gradient = new double[1];
        ModelEvaluator density =
                Model.of(m -> m.factor(term.apply(m.param("x", flat())))).evaluator();
        assertThat(density.logDensityAndGradient(new double[] {x}, gradient)).isCloseTo(value, withinPercentage(1e-7));
        assertThat(gradient[0]).isCloseTo(slope, within(1e-8 * (Math.abs(slope) + Math.min(1, Math.abs(100 / x)))));
    }
}
