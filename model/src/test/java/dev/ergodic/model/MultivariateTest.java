package dev.ergodic.model;

import static dev.ergodic.model.DerivativeChecks.*;
import static dev.ergodic.model.Distributions.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Every distribution of vectors, matrices and categories. */
class MultivariateTest {
    private static final Mat SCALE = Mat.of(new double[][] {{2, 0.6, -0.3}, {0.6, 1, 0.2}, {-0.3, 0.2, 1.5}});
    private static final Vec CENTRE = Vec.of(0.5, -1, 2);
    private static final Shape VECTOR = Shape.vector(3);
    private static final Shape ROWS = Shape.matrix(2, 3);
    private static final Shape SQUARE = Shape.matrix(3, 3);

    /** A law as a function of three numbers near zero, which move every argument. */
    record Case(String name, Shape shape, Function<Vec, Distribution> law) {
        Distribution fixed() {
            return law.apply(Vec.of(0.0, 0, 0));
        }

        double[] draw(UniformRandomProvider random) {
            double[] out = new double[shape.size()];
            Distribution fixed = fixed();
            double[][] arguments =
                    fixed.arguments().stream().map(a -> a.node().values()).toArray(double[][]::new);
            fixed.family().drawAll(random, shape, arguments, out);
            return out;
        }

        Expr constant(double[] values) {
            return Expr.of(Node.constant(shape, values));
        }

        @Override
        public String toString() {
            return name + ": " + shape;
        }
    }

    private static Mat scale(Vec u) {
        return SCALE.scaleRows(u.exp()).scaleColumns(u.exp());
    }

    private static Real positive(Vec u, double centre) {
        return u.sum().exp().times(centre);
    }

    static List<Case> continuous() {
        List<Case> cases = new ArrayList<>();
        for (Shape shape : List.of(VECTOR, ROWS)) {
            cases.add(new Case("dirichlet", shape, u -> dirichlet(u.exp().times(Vec.of(0.7, 2, 3)))));
            cases.add(new Case("symmetric", shape, u -> dirichlet(positive(u, 2))));
            cases.add(new Case("multiNormal", shape, u -> multiNormal(CENTRE.plus(u), scale(u))));
            cases.add(new Case("multiStudentT", shape, u -> multiStudentT(positive(u, 5), CENTRE.plus(u), scale(u))));
            cases.add(new Case(
                    "ordered", shape, u -> normal(u.get(0), positive(u, 2)).ordered()));
            cases.add(new Case(
                    "positiveOrdered", shape, u -> gamma(positive(u, 3), 2).ordered()));
            cases.add(new Case(
                    "boundedOrdered", shape, u -> beta(positive(u, 3), 2).ordered()));
            cases.add(new Case(
                    "sumToZero", shape, u -> normal(0, positive(u, 2)).sumToZero()));
            cases.add(new Case(
                    "mixture",
                    shape,
                    u -> mixture(u.softmax(), k -> normal(u.get(k).plus(k), 1 + k))));
            cases.add(new Case(
                    "multiMixture",
                    shape,
                    u -> mixture(u.get(0).minus(1).logistic(), multiNormal(CENTRE, scale(u)), multiNormal(u, SCALE))));
        }
        cases.add(new Case(
                "multiNormalCholesky", ROWS, u -> multiNormalCholesky(Mat.ofRows(u, CENTRE), scale(u).cholesky())));
        cases.add(new Case("multiStudentTCholesky", ROWS, u -> multiStudentTCholesky(4, u, scale(u).cholesky())));
        cases.add(new Case("lkj", SQUARE, u -> lkj(positive(u, 2.5))));
        cases.add(new Case("lkjCholesky", Shape.matrix(4, 4), u -> lkjCholesky(positive(u, 0.8))));
        cases.add(new Case("wishart", SQUARE, u -> wishart(positive(u, 6), scale(u))));
        cases.add(new Case("wishartCholesky", SQUARE, u -> wishartCholesky(positive(u, 6), scale(u).cholesky())));
        cases.add(new Case("inverseWishart", SQUARE, u -> inverseWishart(positive(u, 9), scale(u))));
        cases.add(new Case(
                "inverseWishartCholesky", SQUARE, u -> inverseWishartCholesky(positive(u, 9), scale(u).cholesky())));
        return cases;
    }

    static List<Case> discrete() {
        Shape pair = Shape.vector(2);
        return List.of(
                new Case("categorical", pair, u -> categorical(CENTRE.plus(u).softmax())),
                new Case(
                        "categorical",
                        Shape.SCALAR,
                        u -> categorical(CENTRE.plus(u).softmax())),
                new Case("categoricalLogit", pair, u -> categoricalLogit(Mat.ofRows(u, CENTRE.plus(u)))),
                new Case("orderedLogistic", pair, u -> orderedLogistic(u.slice(1, 3), u.plus(Vec.of(-1, 0.5, 2)))),
                new Case("orderedLogistic", pair, u -> orderedLogistic(0.3, u.slice(0, 1))),
                new Case(
                        "orderedProbit",
                        pair,
                        u -> orderedProbit(u.get(0), u.times(2).plus(Vec.of(-1, 0.5, 2)))),
                new Case(
                        "multinomial",
                        VECTOR,
                        u -> multinomial(3, CENTRE.plus(u).softmax())),
                new Case(
                        "multinomialLogit",
                        Shape.matrix(2, 2),
                        u -> multinomialLogit(Vec.of(1.0, 3), CENTRE.plus(u).slice(0, 2))),
                new Case(
                        "mixture",
                        pair,
                        u -> mixture(
                                Mat.ofRows(u.softmax(), CENTRE.softmax()),
                                categoricalLogit(u),
                                binomial(3, 0.2),
                                bernoulli(0.9))));
    }

    static Stream<Case> all() {
        return Stream.concat(continuous().stream(), discrete().stream());
    }

    /** The references come from multivariate.py, beside the table, which uses SciPy. */
    @ParameterizedTest
    @CsvFileSource(resources = "multivariate.csv", numLinesToSkip = 1)
    void densitiesMatchSciPy(String name, String value, double expected) {
        Case c = all().filter(each -> each.name().equals(name)).findFirst().orElseThrow();
        double[] x =
                Arrays.stream(value.split(" ")).mapToDouble(Double::parseDouble).toArray();
        assertClose(c.fixed().logDensity(c.constant(x)).sum().node().values()[0], expected, 1e-11);
    }

    @ParameterizedTest
    @MethodSource("all")
    void derivativesInEveryArgumentAreRight(Case c) {
        Model model = Model.of(m -> {
            Distribution law = c.law().apply(m.params("u", 3, normal(0, 1)).times(0.1));
            m.observe("y", law, c.constant(c.draw(new KeyedRandom(1))));
            if (continuous().toString().contains(c.toString())
                    && !(law.support() instanceof Bounds b && b.isDiscrete())) {
                ConstraintsTest.declare(m, c.shape(), law);
            }
        });
        assertAllOrders(model.evaluator(), point(model.dimension(), 1));
    }

    /**
     * Under a law's own draws, E[∂ log p] = 0 in every argument, which holds only if its constant is right in them; and
     * E[∂ log p] = 0 and E[x·∂ log p] = −1 in every coordinate, which ties the draws to the density. At 5.5 standard
     * errors, some 500 such checks fail by chance 2 times in 10⁵.
     */
    @ParameterizedTest
    @MethodSource("continuous")
    void drawsFollowTheDensity(Case c) {
        ModelEvaluator fixed =
                Model.of(m -> ConstraintsTest.declare(m, c.shape(), c.fixed())).evaluator();
        ModelEvaluator moving = Model.of(
                        m -> ConstraintsTest.declare(m, c.shape(), c.law().apply(m.params("u", 3, flat()))))
                .evaluator();
        int d = fixed.dimension();
        int draws = 4000;
        double[][] sums = new double[2][3 + 2 * d];
        UniformRandomProvider random = new KeyedRandom(1);
        double[] x = new double[d];
        double[] position = new double[3 + d];
        for (int draw = 0; draw < draws; draw++) {
            fixed.drawReference(random, x);
            System.arraycopy(x, 0, position, 3, d);
            double[] scores = Arrays.copyOf(gradient(moving, position), 3 + 2 * d);
            for (int i = 0; i < scores.length; i++) {
                double term = i < 3 + d ? scores[i] : x[i - 3 - d] * scores[i - d] + 1;
                sums[0][i] += term;
                sums[1][i] += term * term;
            }
        }
        for (int i = 0; i < sums[0].length; i++) {
            assertThat(Math.abs(sums[0][i])).as("check %d", i).isLessThanOrEqualTo(5.5 * Math.sqrt(sums[1][i]));
        }
    }

    /** By Hoeffding's inequality, all the cells together fail by chance less than once in 10⁴. */
    @ParameterizedTest
    @MethodSource("discrete")
    void massesSumToOneAndMatchTheDraws(Case c) {
        int draws = 6000;
        Map<String, Integer> counts = new HashMap<>();
        UniformRandomProvider random = new KeyedRandom(1);
        for (int i = 0; i < draws; i++) {
            counts.merge(Arrays.toString(c.draw(random)), 1, Integer::sum);
        }
        double total = 0;
        for (int cell = 0; cell < Math.pow(6, c.shape().size()); cell++) {
            int digits = cell;
            double[] x = IntStream.range(0, c.shape().size())
                    .mapToDouble(i -> Math.floor(digits / Math.pow(6, i)) % 6 - 1)
                    .toArray();
            double mass = c.fixed().logDensity(c.constant(x)).sum().exp().node().values()[0];
            assertThat(counts.getOrDefault(Arrays.toString(x), 0) / (double) draws)
                    .isCloseTo(mass, within(Math.sqrt(Math.log(2e6) / (2 * draws))));
            total += mass;
        }
        assertClose(total, 1, 1e-12);
    }

    /** The evidence of no data is one: the prior, with its Jacobian, integrates to one over its coordinates. */
    @ParameterizedTest
    @MethodSource("planar")
    void constrainedPriorsIntegrateToOne(Case c) {
        ModelEvaluator prior =
                Model.of(m -> ConstraintsTest.declare(m, c.shape(), c.fixed())).evaluator();
        assertThat(prior.referenceDefect()).isEmpty();
        int d = prior.dimension();
        // The error of the trapezoidal rule falls as exp(−π²/(2·step)) for the logarithm of a chi variable.
        double step = d == 3 ? 0.3 : 0.15;
        int side = (int) ((d == 3 ? 16 : 36) / step);
        double total = 0;
        double[] x = new double[d];
        for (int cell = 0; cell < Math.pow(side, d); cell++) {
            for (int i = 0, rest = cell; i < d; i++, rest /= side) {
                x[i] = (rest % side - side / 2.0) * step;
            }
            total += Math.exp(prior.logDensity(x)) * Math.pow(step, d);
        }
        assertClose(total, 1, 1e-4);
    }

    static List<Case> planar() {
        Shape pair = Shape.vector(2);
        return List.of(
                new Case("ordered", pair, u -> normal(0, 1).ordered()),
                new Case("positive ordered", pair, u -> halfNormal(2).ordered()),
                new Case(
                        "negative ordered",
                        pair,
                        u -> normal(1, 2).truncated(Double.NEGATIVE_INFINITY, 0).ordered()),
                new Case("bounded ordered", pair, u -> uniform(-1, 3).ordered()),
                new Case("simplex", VECTOR, u -> dirichlet(Vec.of(1.0, 2, 3))),
                new Case("sum to zero", VECTOR, u -> normal(0, 2).sumToZero()),
                new Case("lkj", Shape.matrix(2, 2), u -> lkj(1.5)),
                new Case("lkjCholesky", SQUARE, u -> lkjCholesky(1.5)),
                new Case("wishartCholesky", Shape.matrix(2, 2), u -> wishartCholesky(5, Mat.identity(2))));
    }

    static List<BiFunction<Mat, Mat, Mat>> predictors() {
        return List.of(
                (x, b) -> x.matmul(b).plus(b.row(0).asRows(x.rows())),
                (x, b) -> Mat.ofColumns(
                        Vec.of(new double[x.rows()]),
                        x.times(b.column(1)),
                        x.times(b.row(2)).exp()),
                (x, b) -> b.rowsAt(Arrays.stream(x.column(0).node().values())
                        .mapToInt(v -> v > 0 ? 2 : 0)
                        .toArray()),
                (x, b) -> x.plus(b.get(0, 0)).matmul(b),
                (x, b) -> b.row(1).asRows(x.rows()));
    }

    /** A tall matrix is taken apart into its columns, and a short one is not. */
    @ParameterizedTest
    @MethodSource("predictors")
    void manyRowsEqualTheSumOfTheirHalves(BiFunction<Mat, Mat, Mat> predictor) {
        double[][] data = IntStream.range(0, 80).mapToObj(i -> point(3, i)).toArray(double[][]::new);
        IntFunction<ModelEvaluator> inParts = size -> Model.of(m -> {
                    Mat b = m.params("b", 3, 3, normal(0, 1));
                    for (int from = 0; from < data.length; from += size) {
                        Mat x = Mat.of(Arrays.copyOfRange(data, from, from + size));
                        Mat eta = predictor.apply(x, b);
                        m.observe(
                                "k" + from,
                                categoricalLogit(eta),
                                x.column(1).times(1.5).plus(1.5).floor());
                        Mat ruledOut = eta.plus(Vec.of(1.0, 0, 1).log().asRows(size));
                        m.observe(
                                "j" + from,
                                categoricalLogit(ruledOut),
                                x.column(1).greaterThan(0).times(2));
                        m.observe("y" + from, multiNormal(eta, scale(b.row(0))), x.square());
                        m.observe("t" + from, multiStudentT(4, b.row(1), scale(b.row(2))), x);
                    }
                })
                .evaluator();
        ModelEvaluator whole = inParts.apply(80);
        ModelEvaluator halves = inParts.apply(40);
        double[] x = point(9, 1);
        assertClose(whole.logDensity(x), halves.logDensity(x), 1e-12);
        assertClose(gradient(whole, x), gradient(halves, x), 1e-11);
        assertAllOrders(whole, x);
    }

    @ParameterizedTest
    @MethodSource("all")
    void noDataLeaveThePrior(Case c) {
        boolean perRow = c.name().matches(".*(Cholesky|lkj|ishart|Logit|Logistic).*|mixture");
        if (!perRow) {
            ModelEvaluator model = Model.of(m -> {
                        Distribution law = c.law().apply(m.params("u", 3, normal(0, 1)));
                        m.observe("y", law, c.shape().size() >= 3 ? Mat.of(new double[0][]) : Vec.concat());
                    })
                    .evaluator();
            assertThat(model.logLikelihood(new double[3])).isZero();
            assertClose(gradient(model, new double[] {1, 1, 1}), new double[] {-1, -1, -1}, 1e-14);
        }
    }
}
