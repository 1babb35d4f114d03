package dev.ergodic.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.diagnostics.ChainAnalysis;
import java.util.List;
import org.apache.commons.statistics.distribution.GammaDistribution;
import org.apache.commons.statistics.distribution.PoissonDistribution;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ReferenceTest {
    private static final double[] CENTRE = {1, -2};
    private static final double[][] SCALE = {{9, 2}, {2, 1}};

    static List<CubeReference> laws() {
        return List.of(
                Reference.normal(CENTRE, SCALE),
                Reference.normal(CENTRE, new double[] {2, 0.5}),
                Reference.studentT(5, CENTRE, SCALE),
                Reference.uniform(new double[] {0, -3}, new double[] {4, 0}));
    }

    @Test
    void densitiesHaveTheirConstants() {
        // The determinant is 5, and the squared radius of this point is 1.2.
        double[] x = {2, -1};
        double logPeak = -Math.log(2 * Math.PI * Math.sqrt(5));
        assertThat(Reference.normal(CENTRE, SCALE).logDensity(x)).isCloseTo(logPeak - 0.6, within(1e-13));
        assertThat(Reference.studentT(3, CENTRE, SCALE).logDensity(x))
                .isCloseTo(logPeak - 2.5 * Math.log(1.4), within(1e-13));
        assertThat(Reference.of(GammaDistribution.of(2, 1)).logDensity(new double[] {1}))
                .isCloseTo(-1, within(1e-13));
        assertThat(Reference.of(PoissonDistribution.of(1)).logDensity(new double[] {1}))
                .isCloseTo(-1, within(1e-13));
    }

    /** The mean of 1/density over draws in a box is the box's area. False alarms: under 1e-5 for each check. */
    @ParameterizedTest
    @MethodSource("laws")
    void drawsAndTheCubeMapFollowTheDensity(CubeReference law) {
        KeyedRandom random = new KeyedRandom(1);
        double[] x = new double[2];
        for (boolean viaCube : new boolean[] {false, true}) {
            double[] terms = new double[20_000];
            for (int i = 0; i < terms.length; i++) {
                if (viaCube) {
                    law.fromUnitCube(random.doubles(law.cubeDimension()).toArray(), x);
                } else {
                    law.draw(random, x);
                }
                terms[i] = x[0] > 1 && x[0] < 4 && x[1] > -2 && x[1] < -1 ? Math.exp(-law.logDensity(x)) : 0;
            }
            ChainAnalysis area = ChainAnalysis.of(new double[][] {terms});
            assertThat(area.mean()).isCloseTo(3, within(4.5 * area.mcseMean()));
        }
    }

    @Test
    void gradientsMatchFiniteDifferences() {
        for (GradientReference law : List.of(
                Reference.normal(2, 3), Reference.normal(CENTRE, SCALE), Reference.studentT(3, CENTRE, SCALE))) {
            double[] gradient = {7, 7};
            double value = law.logDensityAndGradient(new double[] {0.3, 0.4}, gradient);
            assertThat(gradient[0])
                    .isCloseTo((law.logDensity(new double[] {0.3 + 1e-7, 0.4}) - value) / 1e-7, within(1e-6));
            assertThat(gradient[1])
                    .isCloseTo((law.logDensity(new double[] {0.3, 0.4 + 1e-7}) - value) / 1e-7, within(1e-6));
        }
    }

    @Test
    void badSettingsAreNamed() {
        assertThatThrownBy(() -> Reference.normal(CENTRE, new double[][] {{1, 2}, {2, 1}}))
                .hasMessageContaining("positive definite");
        assertThatThrownBy(() -> Reference.normal(CENTRE, new double[][] {{1, 0}, {0.5, 1}}))
                .hasMessageContaining("symmetric");
        assertThatThrownBy(() -> Reference.normal(CENTRE, new double[][] {{1, 0}, {0, Double.NaN}}))
                .hasMessageContaining("NaN");
        assertThatThrownBy(() -> Reference.normal(2, -1)).hasMessageContaining("scale of coordinate 0");
        assertThatThrownBy(() -> Reference.uniform(CENTRE, new double[2])).hasMessageContaining("side 0");
    }
}
