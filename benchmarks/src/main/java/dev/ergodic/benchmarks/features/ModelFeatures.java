package dev.ergodic.benchmarks.features;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.Sampling;
import dev.ergodic.diagnostics.Loo;
import dev.ergodic.diagnostics.ModelComparison;
import dev.ergodic.io.CheckPlots;
import dev.ergodic.model.Calibration;
import dev.ergodic.model.Model;
import dev.ergodic.samplers.hamiltonian.Mala;
import dev.ergodic.samplers.hamiltonian.Nuts;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/** Building a model, and the workflow around its fit. */
final class ModelFeatures {
    private static final int ROWS = 200;

    private ModelFeatures() {}

    static List<Feature> all() {
        return Stream.of(fits(), comparisons(), predictions())
                .flatMap(List::stream)
                .toList();
    }

    private static List<Feature> fits() {
        return List.of(
                building("build/vectors", 100_000, Sales::regression),
                building("build/loop", 2000, Sales::loop),
                building("build/scalars", 1000, Sales::scalars),
                building("build/pairs", 500, Sales::pairs),
                building("build/scan", 100_000, Sales::smoothing),
                building("build/recurrence", 2000, Sales::smoothingByHand),
                new Feature("fit/model", ROWS, "rows", rows -> {
                    Sales sales = new Sales(rows);
                    return () -> fit(sales.binomial());
                }),
                new Feature("warm-start/model", ROWS, "rows", rows -> {
                    Model model = new Sales(rows).regression();
                    return Sampling.of(model)
                            .using(Nuts.defaults())
                            .warmStart(fit(model))
                            .threads(1)
                            .seed(2)::run;
                }),
                new Feature(
                        "until-ess/model",
                        1000,
                        "ESS",
                        ess -> Sampling.of(new Sales(ROWS).regression())
                                .using(Nuts.defaults())
                                .untilEss(ess)
                                .threads(1)
                                .seed(1)::run),
                briefFit("fit/scalars", Sales::scalars),
                briefFit("fit/pairs", Sales::pairs));
    }

    private static List<Feature> comparisons() {
        return List.of(
                afterFit("loo/model", Sales::regression, Model::loo),
                afterFit("loo/loop", Sales::loop, Model::loo),
                afterFit("loo/counts", Sales::overdispersed, Model::loo),
                afterFit("waic/model", Sales::regression, Model::waic),
                afterFit(
                        "log-likelihood/table",
                        Sales::regression,
                        (model, fit) -> model.logLikelihood(fit).toArray()),
                afterFit(
                        "log-likelihood/held-out",
                        Sales::regression,
                        (model, fit) -> model.logLikelihood(fit).logPredictiveDensities()),
                new Feature("compare/model", ROWS, "rows", ModelFeatures::comparing));
    }

    private static List<Feature> predictions() {
        return List.of(
                afterFit("predict/normal", Sales::regression, ModelFeatures::predictedMean),
                afterFit("predict/student-t", Sales::robust, ModelFeatures::predictedMean),
                afterFit("predict/binomial", Sales::binomial, ModelFeatures::predictedMean),
                afterFit("predict/poisson", Sales::poisson, ModelFeatures::predictedMean),
                afterFit("predict/negative-binomial", Sales::overdispersed, ModelFeatures::predictedMean),
                afterFit("predict/loop", Sales::loop, ModelFeatures::predictedMean),
                afterFit(
                        "predict/prior",
                        Sales::regression,
                        (model, _) -> model.priorPredictive(4000, 1).mean("y")),
                afterFit(
                        "predict/forecast",
                        Sales::forecast,
                        (model, fit) -> model.predict(fit).mean("next")),
                predicted("predict/quantiles", replicas -> replicas.quantiles("y", 0.05, 0.95)),
                predicted(
                        "predict/p-value",
                        replicas ->
                                replicas.pValue("y", y -> Arrays.stream(y).max().orElseThrow())),
                predicted(
                        "plot/replicas",
                        replicas -> CheckPlots.distribution(replicas, "y").svg()),
                predicted(
                        "plot/predictions",
                        replicas -> CheckPlots.intervals(replicas, "y").svg()),
                predicted(
                        "plot/statistic",
                        replicas -> CheckPlots.statistic(replicas, "y", "first", y -> y[0])
                                .svg()),
                predicted("predict/element", replicas -> replicas.get("y[3]").essBulk()),
                new Feature("calibrate/model", 20, "data sets", count -> {
                    Calibration calibration = Calibration.of(new Sales(50).regression())
                            .simulations(count)
                            .seed(1);
                    return () -> calibration.run(Nuts.defaults());
                }));
    }

    /** Up to the first gradient, since a model is compiled when it is first used. */
    private static Feature building(String name, int size, Function<Sales, Model> build) {
        return new Feature(name, size, "rows", rows -> {
            Sales sales = new Sales(rows);
            return () -> {
                Model model = build.apply(sales);
                return model.evaluator()
                        .logDensityAndGradient(new double[model.dimension()], new double[model.dimension()]);
            };
        });
    }

    /** So few steps that what a run does once for each parameter shows. */
    private static Feature briefFit(String name, Function<Sales, Model> build) {
        return new Feature(name, 500, "rows", rows -> {
            Sales sales = new Sales(rows);
            return () -> Sampling.of(build.apply(sales))
                    .using(Mala.defaults())
                    .warmup(20)
                    .draws(20)
                    .threads(1)
                    .seed(1)
                    .run();
        });
    }

    private static Feature afterFit(String name, Function<Sales, Model> build, BiFunction<Model, Chains, Object> work) {
        return new Feature(name, ROWS, "rows", rows -> {
            Model model = build.apply(new Sales(rows));
            // Any draws cost the same to work on, and those from few rows are quick to make.
            Chains fit = fit(build.apply(new Sales(ROWS)));
            return () -> work.apply(model, fit);
        });
    }

    private static Feature predicted(String name, Function<Predictions, Object> work) {
        return afterFit(name, Sales::regression, (model, fit) -> work.apply(model.predict(fit)));
    }

    private static Object predictedMean(Model model, Chains fit) {
        return model.predict(fit).mean("y");
    }

    private static Feature.Task comparing(int rows) {
        Sales sales = new Sales(rows);
        Map<String, Loo> fits = Map.of("all", loo(sales.regression()), "one", loo(sales.loop()));
        return () -> ModelComparison.of(fits).stackingWeights();
    }

    private static Loo loo(Model model) {
        return model.loo(
                Sampling.of(model).using(Nuts.defaults()).draws(100).seed(1).run());
    }

    private static Chains fit(Model model) {
        return Sampling.of(model).using(Nuts.defaults()).threads(1).seed(1).run();
    }
}
