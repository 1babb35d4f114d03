package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Vectors;
import dev.ergodic.model.internal.expr.Combination;
import dev.ergodic.model.internal.expr.Graphs;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The rewritten graph against the graph as written, on random models. */
class RewritesTest {
    private static Vec column(SplittableRandom random, int rows, boolean repeats) {
        return Vec.of(random.doubles(rows, -1, 2)
                .map(x -> repeats ? Math.floor(x) : x)
                .toArray());
    }

    private static Expr predictor(SplittableRandom random, Vec p, int rows, boolean repeats, int depth) {
        Supplier<Expr> part = () -> predictor(random, p, rows, repeats, depth - 1);
        return switch (random.nextInt(depth == 0 ? 4 : 12)) {
            case 0 -> p.get(random.nextInt(4));
            case 1 -> column(random, rows, repeats);
            case 2 -> p.at(random.ints(rows, 0, 3).toArray());
            case 3 ->
                Mat.ofColumns(column(random, rows, repeats), column(random, rows, repeats))
                        .times(p.slice(2, 4));
            case 4, 5 -> part.get().plus(part.get());
            case 6 -> part.get().minus(part.get());
            case 7 -> part.get().times(part.get());
            case 8 -> part.get().times(p.get(random.nextInt(4)));
            case 9 -> part.get().negate();
            case 10 -> part.get().div(p.get(0).exp());
            default -> part.get().logistic().log();
        };
    }

    private static Model randomModel(long seed) {
        SplittableRandom random = new SplittableRandom(seed);
        int rows = new int[] {0, 1, 5, 120, 301, 900, 1025, 3000}[random.nextInt(8)];
        boolean repeats = random.nextBoolean();
        return Model.of(m -> {
            Vec p = m.params("p", 4, normal(0, 1));
            Real scale = m.param("scale", halfCauchy(1));
            Expr mean = predictor(random, p, rows, repeats, random.nextInt(3));
            Vec y = column(random, rows, random.nextBoolean());
            int[] counts = random.ints(rows, 0, 2).toArray();
            switch (random.nextInt(13)) {
                case 12 -> m.factor(y.plus(mean).logAddExp(y.times(scale)).logAddExp(y.minus(p.get(0))));
                case 11 -> m.factor(y.times(mean.softplus()));
                case 10 -> m.observe("y", gamma(scale, scale.div(mean.tanh().exp())), y.exp());
                case 9 ->
                    m.observe("y", poisson(mean.tanh().exp().times(y.exp()).times(scale)), counts);
                case 8 -> m.factor(y.times(mean).logAddExp(y.minus(scale)));
                case 0, 1 -> m.observe("y", normal(mean, scale), y);
                case 2 ->
                    m.observe("y", normal(mean, column(random, rows, repeats).exp()), y);
                case 3 -> m.observe("y", studentT(4, mean, scale), y);
                case 4 -> m.observe("y", bernoulliLogit(mean), counts);
                case 5 -> m.observe("y", poissonLog(mean.tanh()), counts);
                case 6 -> m.observe("y", binomial(3, mean.logistic()), counts);
                default -> m.observe("y", logNormal(mean, scale), y.exp());
            }
        });
    }

    @Test
    void rewritesKeepTheValueAndTheGradient() {
        for (int seed = 0; seed < 600; seed++) {
            Model model = randomModel(seed);
            GradientLogDensity written = new CompiledDensity(model.graph().unrewritten());
            double[] x = point(5, seed);
            assertClose(model.evaluator().logDensity(x), written.logDensity(x), 1e-10);
            assertClose(gradient(model.evaluator(), x), gradient(written, x), 1e-9);
            if (seed % 10 == 0) {
                assertAllOrders(model.evaluator(), x);
            }
        }
    }

    @Test
    void theScalarParametersOfALoopGetOnePrior() {
        int count = 600;
        Model model = Model.of(m -> {
            Real spread = m.param("spread", halfNormal(2));
            for (int i = 0; i < count; i++) {
                Distribution prior = i % 3 == 0 ? normal(i % 7, spread) : i % 3 == 1 ? gamma(2, 1 + i) : beta(2, 3);
                m.observe(normal(m.param("level" + i, prior), 1), Math.sin(i));
            }
        });
        GradientLogDensity written = new CompiledDensity(model.graph().unrewritten());
        double[] x = point(count + 1, 1);
        assertClose(model.evaluator().logDensity(x), written.logDensity(x), 1e-10);
        assertClose(gradient(model.evaluator(), x), gradient(written, x), 1e-9);
        // A sum with a term for each parameter makes the gradient quadratic in their number.
        assertThat(Graphs.order(model.graph().posterior.function))
                .noneMatch(node -> node.operation() instanceof Combination && node.arity() > 50);
    }

    @Test
    void minibatchesOfEveryRowAverageToTheGradient() {
        for (int seed = 0; seed < 100; seed++) {
            ModelEvaluator density = randomModel(seed).evaluator();
            double[] x = point(5, seed);
            double[] mean = new double[5];
            double[] estimate = new double[5];
            int count = density.rowCount();
            for (int row = 0; row < count; row++) {
                density.minibatchGradient(x, new int[] {row, (row + 3) % count, row}, estimate);
                Vectors.addScaled(mean, 1.0 / count, estimate);
            }
            assertClose(mean, gradient(density, x), 1e-9);
        }
    }

    @Test
    void sufficientStatisticsStayAccurateFarFromZeroAndWithDependentColumns() {
        SplittableRandom random = new SplittableRandom(1);
        double[] x = random.doubles(2000, 1e6, 1e6 + 1).toArray();
        double[] y = Arrays.stream(x)
                .map(value -> 3 + 2 * value + random.nextGaussian())
                .toArray();
        Model model = Model.of(m -> {
            Vec b = m.params("b", 3, flat());
            m.observe(
                    "y",
                    normal(
                            Mat.ofColumns(Vec.of(x), Vec.of(x))
                                    .times(b.slice(1, 3))
                                    .plus(b.get(0)),
                            1),
                    y);
        });
        double[] position = {3, 1.5, 0.5};
        assertThat(Graphs.order(model.graph().posterior.function)).allMatch(node -> node.size() < 10);
        assertClose(
                model.evaluator().logDensity(position),
                new CompiledDensity(model.graph().unrewritten()).logDensity(position),
                1e-8);
    }

    @Test
    void repeatedRowsAreFolded() {
        SplittableRandom random = new SplittableRandom(1);
        int[] group = random.ints(1000, 0, 10).toArray();
        Model model = Model.of(m -> {
            Vec effects = m.params("effects", 10, normal(0, 1)).at(group);
            m.observe("y", normal(effects, 1), random.doubles(1000).toArray());
            m.observe("z", bernoulliLogit(effects), random.ints(1000, 0, 2).toArray());
        });
        assertThat(Graphs.order(model.graph().posterior.function)).allMatch(node -> node.size() <= 20);
    }

    @Test
    void aLoopOfScalarObservationsEqualsItsVectorForm() {
        SplittableRandom random = new SplittableRandom(1);
        double[] x = random.doubles(100_000).toArray();
        double[] y = random.doubles(x.length).toArray();
        int[] group = random.ints(x.length, 0, 4).toArray();
        Model loop = Model.of(m -> {
            Vec b = m.params("b", 5, normal(0, 1));
            for (int i = 0; i < x.length; i++) {
                m.observe(studentT(4, b.get(group[i]).plus(b.get(4).times(x[i])), 2), y[i]);
            }
        });
        Model vector = Model.of(m -> {
            Vec b = m.params("b", 5, normal(0, 1));
            m.observe("y", studentT(4, b.at(group).plus(b.get(4).times(Vec.of(x))), 2), y);
        });
        assertThat(Graphs.order(loop.graph().posterior.function)).hasSizeLessThan(50);
        assertClose(gradient(loop.evaluator(), point(5, 1)), gradient(vector.evaluator(), point(5, 1)), 1e-10);
    }

    @Test
    void aDeepChainDoesNotOverflowTheStack() {
        Model model = Model.of(m -> {
            Real x = m.param("x", flat());
            Real total = x;
            for (int i = 0; i < 30_000; i++) {
                total = total.plus(x);
            }
            m.factor(total);
        });
        assertThat(gradient(model.evaluator(), new double[] {1})).containsExactly(30_001);
    }
}
