package dev.ergodic.benchmarks.features;

import static dev.ergodic.benchmarks.features.Evaluations.covariance;
import static dev.ergodic.benchmarks.features.Evaluations.gradient;
import static dev.ergodic.benchmarks.features.Evaluations.positive;
import static dev.ergodic.benchmarks.features.Evaluations.predictor;
import static dev.ergodic.benchmarks.features.Evaluations.wave;
import static dev.ergodic.model.Distributions.*;
import static java.lang.Double.POSITIVE_INFINITY;

import dev.ergodic.model.Distribution;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Each distribution's gradient and random draws, and each constraint. */
final class DistributionFeatures {
    private static final int ROWS = 1000;
    private static final int DRAWS = 4;
    private static final int WIDTH = 5;

    /** A likelihood, given a predictor x for each row and a positive parameter s. Scalar values have no columns. */
    private record Law(String name, int columns, BiFunction<Vec, Real, Distribution> given) {
        Law(String name, BiFunction<Vec, Real, Distribution> given) {
            this(name, 0, given);
        }

        Stream<Feature> features() {
            return Stream.of(
                    new Feature(
                            "gradient/" + name,
                            ROWS,
                            "rows",
                            rows -> gradient(model(
                                    rows,
                                    model(rows, null).priorPredictive(1, 1).draw("y", 0)))),
                    new Feature("draw/" + name, ROWS, "rows", rows -> {
                        Model model = model(rows, null);
                        return () -> model.priorPredictive(DRAWS, 1).mean("y");
                    }));
        }

        private Model model(int rows, double @Nullable [] y) {
            return Model.of(m -> {
                Distribution law = given.apply(predictor(m, rows), positive(m, "s"));
                if (y != null) {
                    m.observe("y", law, columns == 0 ? Vec.of(y) : Vec.of(y).reshape(rows, columns));
                } else if (columns == 0) {
                    m.predict("y", rows, law);
                } else {
                    m.predict("y", rows, columns, law);
                }
            });
        }
    }

    private DistributionFeatures() {}

    static List<Feature> all() {
        Stream<Feature> laws = Stream.of(reals(), counts(), vectors(), composites())
                .flatMap(List::stream)
                .flatMap(Law::features);
        return Stream.concat(laws, constraints().stream()).toList();
    }

    private static List<Law> reals() {
        return List.of(
                new Law("normal", (x, s) -> normal(x, s)),
                new Law("student-t", (x, s) -> studentT(s.plus(2), x, s)),
                new Law("cauchy", (x, s) -> cauchy(x, s)),
                new Law("double-exponential", (x, s) -> laplace(x, s)),
                new Law("logistic", (x, s) -> logistic(x, s)),
                new Law("skew-normal", (x, s) -> skewNormal(x, s, s)),
                new Law("half-normal", (x, _) -> halfNormal(x.exp())),
                new Law("half-cauchy", (x, _) -> halfCauchy(x.exp())),
                new Law("half-student-t", (x, s) -> halfStudentT(s, x.exp())),
                new Law("exponential", (x, _) -> exponential(x.exp())),
                new Law("log-normal", (x, s) -> logNormal(x, s)),
                new Law("gamma", (x, s) -> gamma(s, x.exp())),
                new Law("inverse-gamma", (x, s) -> inverseGamma(s, x.exp())),
                new Law("weibull", (x, s) -> weibull(s, x.exp())),
                new Law("pareto", (x, _) -> pareto(1, x.exp())),
                new Law(
                        "beta",
                        (x, s) -> beta(
                                x.logistic().times(s), x.logistic().oneMinus().times(s))),
                new Law("uniform", (x, _) -> uniform(x.minus(1e6), x.plus(1e6))),
                new Law("von-mises", (x, s) -> vonMises(x, s)));
    }

    private static List<Law> counts() {
        return List.of(
                new Law("bernoulli-logit", (x, _) -> bernoulliLogit(x)),
                new Law("bernoulli", (x, _) -> bernoulli(x.normalCdf())),
                new Law("binomial", (x, _) -> binomial(30, x.times(0.5).plus(0.5))),
                new Law("binomial-logit", (x, _) -> binomialLogit(30, x)),
                new Law("beta-binomial", (x, s) -> betaBinomial(30, x.exp(), s)),
                new Law("poisson", (x, _) -> poisson(x.plus(5))),
                new Law("poisson-log", (x, _) -> poissonLog(x.plus(4))),
                new Law("negative-binomial", (x, s) -> negativeBinomial(x.plus(5), s)),
                new Law("negative-binomial-log", (x, s) -> negativeBinomialLog(x.plus(2), s)),
                new Law(
                        "categorical",
                        (x, _) -> categorical(wide(x).rowLogSoftmax().exp())),
                new Law("categorical-logit", (x, _) -> categoricalLogit(wide(x))),
                new Law("ordered-logistic", (x, s) -> orderedLogistic(x, cutpoints(s))),
                new Law("ordered-probit", (x, s) -> orderedProbit(x, cutpoints(s))));
    }

    private static List<Law> vectors() {
        Mat shape = Mat.of(covariance(WIDTH));
        return List.of(
                new Law(
                        "multinomial",
                        WIDTH,
                        (x, _) -> multinomial(30, wide(x).rowLogSoftmax().exp())),
                new Law("multinomial-logit", WIDTH, (x, _) -> multinomialLogit(30, wide(x))),
                new Law("dirichlet", WIDTH, (x, _) -> dirichlet(wide(x).exp())),
                new Law("multi-normal", WIDTH, (x, s) -> multiNormal(wide(x), shape.plusDiagonal(s))),
                new Law("multi-student-t", WIDTH, (x, s) -> multiStudentT(s, wide(x), shape.plusDiagonal(s))));
    }

    /** Truncation and censoring are also how each family's CDF is reached. */
    private static List<Law> composites() {
        return List.of(
                new Law("truncated-normal", (x, s) -> normal(x, s).truncated(-1, 3)),
                new Law("truncated-student-t", (x, s) -> studentT(s, x, 1).truncated(0, POSITIVE_INFINITY)),
                new Law("truncated-gamma", (x, s) -> gamma(s, x.exp()).truncated(0.5, POSITIVE_INFINITY)),
                new Law("truncated-beta", (x, s) -> beta(x.exp(), s).truncated(0.1, 0.9)),
                new Law("truncated-skew-normal", (x, s) -> skewNormal(x, 1, s).truncated(0, POSITIVE_INFINITY)),
                new Law("truncated-von-mises", (x, s) -> vonMises(x, s).truncated(-1, 1)),
                new Law(
                        "truncated-negative-binomial",
                        (x, s) -> negativeBinomialLog(x, s).truncated(1, POSITIVE_INFINITY)),
                new Law("censored-normal", (x, s) -> normal(x, s).censored(0, POSITIVE_INFINITY)),
                new Law(
                        "censored-weibull",
                        (x, s) -> weibull(s, x.exp())
                                .rightCensored(Vec.of(wave(x.length())).greaterThan(0.5))),
                new Law(
                        "censored-gamma",
                        (x, s) -> gamma(s, x.exp())
                                .rightCensored(Vec.of(wave(x.length())).greaterThan(0.5))),
                new Law("zero-inflated", (x, s) -> poissonLog(x.plus(1)).zeroInflated(s.reciprocal())),
                new Law(
                        "hurdle",
                        (x, s) -> poissonLog(x).truncated(1, POSITIVE_INFINITY).zeroInflated(s.reciprocal())),
                new Law("mixture", (x, s) -> mixture(s.reciprocal(), normal(x, 1), normal(3, s))),
                new Law(
                        "mixture-of-five",
                        (x, s) -> mixture(Vec.of(wave(WIDTH)).times(s).softmax(), k -> normal(x.plus(k), s))));
    }

    private static List<Feature> constraints() {
        return List.of(
                vector("constraint/positive", halfNormal(1)),
                vector("constraint/bounded", uniform(0, 3)),
                vector("constraint/ordered", normal(0, 5).ordered()),
                vector("constraint/positive-ordered", halfNormal(5).ordered()),
                vector("constraint/simplex", dirichlet(2)),
                vector("constraint/sum-to-zero", normal(0, 1).sumToZero()),
                gradient(
                        "constraint/simplex-rows",
                        200,
                        "rows",
                        (m, n) -> m.factor(
                                m.params("x", n, WIDTH, dirichlet(2)).square().sum())),
                matrix("constraint/lkj", _ -> lkj(2)),
                matrix("constraint/lkj-cholesky", _ -> lkjCholesky(2)).growing(Growth.QUADRATIC),
                matrix("constraint/wishart", scale -> wishart(scale.rows() + 2, scale)),
                matrix("constraint/wishart-cholesky", scale -> wishartCholesky(scale.rows() + 2, scale.cholesky())),
                matrix("constraint/inverse-wishart", scale -> inverseWishart(scale.rows() + 2, scale)),
                gradient("mixture/components", 5, "components", (m, k) -> {
                    Vec mean = m.params("mean", k, normal(0, 5));
                    m.observe(
                            "y", mixture(m.params("share", k, dirichlet(1)), j -> normal(mean.get(j), 1)), wave(ROWS));
                }));
    }

    private static Feature vector(String name, Distribution prior) {
        return gradient(
                name,
                ROWS,
                "elements",
                (m, n) -> m.factor(m.params("x", n, prior).dot(Vec.of(wave(n)))));
    }

    private static Feature matrix(String name, Function<Mat, Distribution> prior) {
        return gradient(name, 10, "rows", (m, n) -> {
                    Mat scale = Mat.of(covariance(n));
                    m.factor(
                            m.params("x", n, n, prior.apply(scale)).times(scale).sum());
                })
                .growing(Growth.CUBIC);
    }

    private static Mat wide(Vec x) {
        return x.outer(Vec.of(wave(WIDTH)));
    }

    private static Vec cutpoints(Real spacing) {
        return Vec.of(-0.75, -0.25, 0.25, 0.75).times(spacing);
    }
}
