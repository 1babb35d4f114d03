package dev.ergodic.benchmarks.features;

import static dev.ergodic.benchmarks.features.Evaluations.covariance;
import static dev.ergodic.benchmarks.features.Evaluations.gradient;
import static dev.ergodic.benchmarks.features.Evaluations.hessian;
import static dev.ergodic.benchmarks.features.Evaluations.positive;
import static dev.ergodic.benchmarks.features.Evaluations.predictor;
import static dev.ergodic.benchmarks.features.Evaluations.thirdDerivatives;
import static dev.ergodic.benchmarks.features.Evaluations.wave;
import static dev.ergodic.model.Distributions.multiNormal;
import static dev.ergodic.model.Distributions.normal;
import static dev.ergodic.model.Distributions.poissonLog;

import dev.ergodic.model.Covariances;
import dev.ergodic.model.Expr;
import dev.ergodic.model.JavaFunctions;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** One gradient through each operation on expressions, and the higher derivatives. */
final class ExpressionFeatures {
    private static final int LENGTH = 1000;
    private static final int ORDER = 20;

    private ExpressionFeatures() {}

    static List<Feature> all() {
        return Stream.of(functions(), vectors(), matrices(), processes(), derivatives())
                .flatMap(List::stream)
                .toList();
    }

    /** The argument lies between 0 and 1. */
    private static List<Feature> functions() {
        return List.of(
                function(
                        "arithmetic",
                        p -> p.sqrt()
                                .plus(p.reciprocal())
                                .times(p.oneMinus())
                                .abs()
                                .max(0.5)),
                function("pow", p -> p.pow(p).plus(p.cbrt())),
                function("exp-log", p -> p.exp().plus(p.log())),
                function("expm1-log1p", p -> p.expm1().plus(p.log1p())),
                function("log-add-exp", p -> p.logAddExp(p.square()).logDiffExp(p.negate())),
                function("links", p -> p.logistic().plus(p.logit()).plus(p.softplus())),
                function("normal-cdf", Vec::normalCdf),
                function("normal-quantile", Vec::normalQuantile),
                function("erf", Vec::erf),
                function("angles", p -> p.sin().plus(p.cos()).plus(p.tan())),
                function("inverse-angles", p -> p.asin().plus(p.acos()).plus(p.atan())),
                function(
                        "hyperbolic",
                        p -> p.tanh().plus(p.sinh()).plus(p.cosh()).plus(p.asinh())),
                function("log-gamma", Vec::logGamma),
                function("digamma", Vec::digamma),
                function("log-beta", p -> p.logBeta(p.plus(3))),
                function("where", p -> Vec.where(p.lessThan(0.5), p.square(), p.floor())),
                function("java", p -> JavaFunctions.elementwise("cube", p, x -> x * x * x, x -> 3 * x * x)));
    }

    private static List<Feature> vectors() {
        return List.of(
                vector("gather", v -> v.at(scattered(v.length(), v.length()))),
                vector("sum-by", v -> v.sumBy(scattered(v.length(), 50), 50)),
                vector("cumulative-sum", Vec::cumulativeSum),
                vector("parts", v -> Vec.concat(v.reverse(), v.differences(), v.slice(1, v.length()))),
                vector("softmax", Vec::softmax),
                vector(
                        "reductions",
                        v -> v.logSumExp().plus(v.variance()).plus(v.max()).plus(v.norm())),
                vector(
                        "tabulate",
                        v -> Vec.tabulate(v.length() - 1, i -> v.get(i).times(v.get(i + 1)))),
                vector(
                        "java",
                        v -> JavaFunctions.scalar("total", v, (x, slope) -> {
                            Arrays.fill(slope, 1);
                            return Arrays.stream(x).sum();
                        })));
    }

    private static List<Feature> matrices() {
        return List.of(
                matrix("times-vector", Growth.QUADRATIC, (a, v) -> a.times(v)),
                matrix("quadratic-form", Growth.QUADRATIC, Mat::quadraticForm),
                matrix(
                        "scale",
                        Growth.QUADRATIC,
                        (a, v) -> a.scaleRows(v).transpose().scaleColumns(v)),
                matrix(
                        "sums",
                        Growth.QUADRATIC,
                        (a, _) -> a.rowSums().plus(a.columnSums()).plus(a.rowLogSumExp())),
                matrix("kronecker", Growth.QUADRATIC, (a, _) -> a.kronecker(a.block(0, 0, 2, 2))),
                matrix("solve-lower", Growth.QUADRATIC, (a, v) -> a.solveLowerTransposed(a.solveLower(v))),
                matrix("matmul", Growth.CUBIC, (a, _) -> a.matmul(a)),
                matrix("own-transpose", Growth.CUBIC, (a, _) -> a.timesOwnTranspose()),
                matrix("cholesky", Growth.CUBIC, (a, _) -> a.cholesky()),
                matrix("solve", Growth.CUBIC, (a, v) -> a.solve(v)),
                matrix("inverse", Growth.CUBIC, (a, _) -> a.inverse()),
                matrix("log-determinant", Growth.CUBIC, (a, _) -> a.logDeterminant()));
    }

    private static List<Feature> processes() {
        Real one = Real.of(1);
        return List.of(
                kernel("squared-exponential", (d, s) -> Covariances.squaredExponential(d, s, s)),
                kernel("exponential", (d, s) -> Covariances.exponential(d, s, s)),
                kernel("matern32", (d, s) -> Covariances.matern32(d, s, s)),
                kernel("matern52", (d, s) -> Covariances.matern52(d, s, s)),
                kernel("rational-quadratic", (d, s) -> Covariances.rationalQuadratic(d, s, s, s)),
                kernel("periodic", (d, s) -> Covariances.periodic(d, s, s, s)),
                gradient("gp/marginal", ORDER, "points", (m, n) -> {
                            Mat k = Covariances.matern32(Covariances.distances(wave(n)), one, positive(m, "length"));
                            m.observe("y", multiNormal(0, k.plusDiagonal(positive(m, "noise"))), wave(n));
                        })
                        .growing(Growth.CUBIC),
                gradient("gp/latent", ORDER, "points", (m, n) -> {
                            Mat k = Covariances.matern32(Covariances.distances(wave(n)), one, positive(m, "length"));
                            Vec f = k.plusDiagonal(1e-6).cholesky().times(m.params("z", n, normal(0, 1)));
                            m.observe("y", poissonLog(f), scattered(n, 5));
                        })
                        .growing(Growth.CUBIC));
    }

    private static List<Feature> derivatives() {
        return List.of(
                new Feature("hessian/rows", LENGTH, "rows", rows -> hessian(new Sales(rows).binomial())),
                new Feature("hessian/columns", 10, "columns", Growth.QUADRATIC, d -> hessian(regression(d))),
                new Feature("hessian/scan", LENGTH, "steps", rows -> hessian(new Sales(rows).smoothing())),
                new Feature(
                        "third-derivatives/rows", LENGTH, "rows", rows -> thirdDerivatives(new Sales(rows).binomial())),
                new Feature(
                        "third-derivatives/columns",
                        10,
                        "columns",
                        Growth.QUADRATIC,
                        d -> thirdDerivatives(regression(d))));
    }

    private static Feature function(String name, Function<Vec, Expr> function) {
        return gradient(
                "function/" + name,
                LENGTH,
                "elements",
                (m, n) -> m.factor(function.apply(predictor(m, n).times(0.7).plus(0.5))
                        .square()
                        .sum()));
    }

    private static Feature vector(String name, Function<Vec, Expr> operation) {
        return gradient(
                "vector/" + name,
                LENGTH,
                "elements",
                (m, n) -> m.factor(
                        operation.apply(m.params("v", n, normal(0, 1))).square().sum()));
    }

    private static Feature matrix(String name, Growth growth, BiFunction<Mat, Vec, Expr> operation) {
        return gradient("matrix/" + name, ORDER, "rows", (m, n) -> {
                    Vec v = m.params("v", n, normal(0, 1));
                    m.factor(operation
                            .apply(Mat.of(covariance(n)).plusDiagonal(v.exp()), v)
                            .square()
                            .sum());
                })
                .growing(growth);
    }

    private static Feature kernel(String name, BiFunction<Mat, Real, Mat> kernel) {
        return gradient(
                        "kernel/" + name,
                        ORDER,
                        "points",
                        (m, n) -> m.factor(kernel.apply(Covariances.distances(wave(n)), positive(m, "s"))
                                .times(Mat.of(covariance(n)))
                                .sum()))
                .growing(Growth.QUADRATIC);
    }

    private static Model regression(int columns) {
        Mat x = Mat.of(DiagnosticFeatures.normals(LENGTH, columns));
        return Model.of(m ->
                m.observe("y", poissonLog(x.times(m.params("slope", columns, normal(0, 1)))), scattered(LENGTH, 5)));
    }

    private static int[] scattered(int count, int bound) {
        return IntStream.range(0, count).map(i -> (int) (i * 7919L % bound)).toArray();
    }
}
