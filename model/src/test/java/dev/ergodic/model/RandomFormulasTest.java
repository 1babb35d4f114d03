package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.gradient;
import static dev.ergodic.model.DerivativeChecks.point;
import static dev.ergodic.model.Distributions.flat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Vectors;
import java.util.SplittableRandom;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Random formulas, compiled, against the same formulas on constants, which no rewrite or derivative rule touches. */
class RandomFormulasTest {
    private static final int DIMENSION = 40;
    private static final int[] LENGTHS = {1, 2, 3, 7, 20, 40, 130, 300, 1100};
    private static final double STEP = 1e-6;

    private static final class Formula {
        private final SplittableRandom random;
        private final Vec p;

        Formula(long seed, Vec p) {
            random = new SplittableRandom(seed);
            this.p = p;
        }

        Real total() {
            return vector(LENGTHS[random.nextInt(LENGTHS.length)], 1 + random.nextInt(4))
                    .sum();
        }

        private Real element() {
            return p.get(random.nextInt(DIMENSION));
        }

        private Vec data(int length) {
            Vec values = Vec.of(random.doubles(length, -1, 2).toArray());
            return random.nextBoolean() ? values : values.floor();
        }

        private Vec leaf(int length) {
            return switch (random.nextInt(5)) {
                case 0 -> data(length);
                case 1 -> Vec.filled(length, element());
                case 2 -> Mat.ofColumns(data(length), data(length)).times(Vec.of(element(), element()));
                default -> {
                    int levels = 2 + random.nextInt(6);
                    Vec effects = Vec.tabulate(levels, _ -> element());
                    yield effects.at(random.ints(length, 0, levels).toArray());
                }
            };
        }

        private Vec vector(int length, int depth) {
            if (depth == 0) {
                return leaf(length);
            }
            Supplier<Vec> other = () -> vector(length, random.nextInt(depth));
            Vec x = vector(length, depth - 1);
            return switch (random.nextInt(26)) {
                case 0, 1 -> x.plus(other.get());
                case 2, 3 -> x.minus(other.get());
                case 4 -> x.times(other.get());
                case 5 -> x.times(element());
                case 6 -> x.div(other.get().tanh().exp());
                case 7 -> x.square();
                case 8 -> x.negate();
                case 9 -> x.div(8).tanh().exp();
                case 10 -> x.softplus();
                case 11 -> x.logistic().log();
                case 12 -> x.logAddExp(other.get());
                case 13 -> x.square().log1p();
                case 14 -> x.tanh().exp().times(element().exp()).log();
                case 15 -> x.tanh().exp().pow(other.get().tanh());
                case 16 -> Vec.where(data(length).greaterThan(0.5), x, other.get());
                case 17 -> Vec.where(x.greaterThan(0.3), x.minus(0.3).pow(2.5), x.times(0));
                case 18 -> x.cumulativeSum().div(length);
                case 19 -> x.minus(other.get().mean());
                case 20 -> x.sumBy(random.ints(length, 0, length).toArray(), length);
                case 21 -> x.logSoftmax().reverse();
                case 22 -> Vec.tabulate(length, i -> x.get(i).times(element()).sin());
                case 23 ->
                    Vec.tabulate(
                            length, i -> i % 3 == 0 ? x.get(i).atan() : x.get(i).plus(element()));
                case 24 -> scan(x, (state, input) -> state.div(2).plus(input).atan());
                default -> {
                    Real weight = element().div(2);
                    yield scan(x, (state, input) -> state.times(weight).minus(input));
                }
            };
        }

        private Vec scan(Vec inputs, BinaryOperator<Real> step) {
            return Recurrence.scan(element(), inputs, step::apply).slice(1, inputs.length() + 1);
        }
    }

    private static double onConstants(long seed, double[] x, double step, double[] direction) {
        double[] moved = x.clone();
        Vectors.addScaled(moved, step, direction);
        return new Formula(seed, Vec.of(moved)).total().node().values()[0];
    }

    @Test
    void valuesAndSlopesSurviveCompilation() {
        for (int each = 0; each < 1000; each++) {
            long seed = each;
            ModelEvaluator compiled = Model.of(m -> {
                        Vec p = seed % 2 == 0
                                ? m.params("p", DIMENSION, flat())
                                : Vec.tabulate(DIMENSION, i -> m.param("p" + i, flat()));
                        m.factor(new Formula(seed, p).total());
                    })
                    .evaluator();
            double[] x = point(DIMENSION, seed + 1000);
            double[] direction = point(DIMENSION, -seed - 1);
            double value = onConstants(seed, x, 0, direction);
            double slope =
                    (onConstants(seed, x, STEP, direction) - onConstants(seed, x, -STEP, direction)) / (2 * STEP);
            double size = 1 + Math.abs(value);
            assertThat(compiled.logDensity(x)).as("seed %d", seed).isCloseTo(value, within(1e-10 * size));
            assertThat(Vectors.dot(gradient(compiled, x), direction))
                    .as("seed %d", seed)
                    .isCloseTo(slope, within(1e-6 * (size + Math.abs(slope))));
        }
    }
}
