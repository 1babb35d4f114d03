package dev.ergodic.model;

import static dev.ergodic.model.ExpressionChecks.assertGradient;
import static dev.ergodic.model.ExpressionChecks.assertSame;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class OdeTest {
    private static final double[] TIMES = {0, 0.3, 0.3, 2, 7};

    @Test
    void anOscillatorAndItsSensitivitiesMatchTheClosedForm() {
        assertSame(
                3,
                x -> Ode.of((t, y) -> Vec.of(
                                y.get(1),
                                y.get(0).times(x.get(2).times(2).exp()).negate()))
                        .solve(x.slice(0, 2), 0, TIMES)
                        .column(0),
                x -> {
                    Real frequency = x.get(2).exp();
                    Vec phase = Vec.of(TIMES).times(frequency);
                    return phase.cos()
                            .times(x.get(0))
                            .plus(phase.sin().times(x.get(1).div(frequency)));
                },
                1e-5);
    }

    @Test
    void theDerivativeMayDependOnTimeAndStartFromData() {
        assertSame(
                1,
                x -> Ode.of((t, y) -> y.times(t.cos()).times(x)).solve(Vec.of(2.0), 0, TIMES),
                x -> Vec.of(TIMES).sin().times(x.get(0)).exp().times(2),
                1e-5);
    }

    @Test
    void gradientsMatchDifferencesWithAnyOperationInside() {
        assertGradient(
                4,
                x -> Ode.of((t, y) -> x.reshape(2, 2)
                                .plusDiagonal(3)
                                .solve(y.softmax())
                                .minus(y))
                        .tolerances(1e-12, 1e-12)
                        .solve(x.slice(1, 3), -1, TIMES));
    }

    @Test
    void aSpanMayBeShortBesideItsStartTime() {
        double start = 0x1p30;
        double span = 0x1p-16;
        assertSame(
                1,
                x -> Ode.of((_, y) -> y.times(x)).solve(Vec.of(1.0), start, start + span),
                x -> x.times(span).exp(),
                1e-9);
    }

    @Test
    void aTrialStepOutsideTheDomainIsShortened() {
        // Steps grow long while nothing happens, and the one that meets the decay overshoots below zero.
        assertSame(
                1,
                x -> Ode.of((t, y) ->
                                y.pow(1.5).times(t.greaterThan(5)).times(x.exp().negate()))
                        .solve(Vec.of(1.0), 0, 15),
                x -> x.exp().times(5).plus(1).pow(-2),
                1e-6);
    }

    @Test
    void aSystemTooLargeToSpellOutMatchesTheClosedForm() {
        assertSame(
                24,
                x -> Ode.of((t, y) -> y.times(x)).solve(x.reverse(), 0, 0.7),
                x -> x.times(0.7).exp().times(x.reverse()),
                1e-6);
    }

    @Test
    void theSolverGivesUpAtItsLimit() {
        Ode decay = Ode.of((t, y) -> y.negate());
        ExpressionChecks.assertValues(
                decay.maxEvaluations(2000).solve(Vec.of(1.0), 0, 50).atMost(1e-9), 1);
        assertThatThrownBy(() -> decay.maxEvaluations(50).solve(Vec.of(1.0), 0, 50))
                .hasMessageContaining("not solved in 50 evaluations");
    }

    @Test
    void aBlowUpRejectsOnePointAndSparesTheNext() {
        ModelEvaluator density =
                ExpressionChecks.density(1, x -> Ode.of((t, y) -> y.square()).solve(x, 0, 2));
        double before = density.logDensity(new double[] {0.1});
        assertThat(density.logDensityAndGradient(new double[] {1}, new double[1]))
                .isNaN();
        assertThat(density.logDensity(new double[] {Double.NaN})).isNaN();
        assertThat(density.logDensity(new double[] {0.1})).isFinite().isEqualTo(before);
    }

    @Test
    void mistakesAreNamed() {
        Ode growth = Ode.of((t, y) -> y.square());
        assertThatThrownBy(() -> growth.solve(Vec.of(1.0), 0, 0.5, 0.2))
                .hasMessageContaining("times[1] is 0.2, after 0.5");
        assertThatThrownBy(() -> growth.solve(Vec.of(1.0), 0, 2)).hasMessageContaining("blows up");
        assertThatThrownBy(() -> Ode.of((t, y) -> Vec.of(t)).solve(Vec.of(1.0, 2), 0, 1))
                .hasMessage("the state of an ODE has 2 elements, but its derivative is a vector of length 1");
    }
}
