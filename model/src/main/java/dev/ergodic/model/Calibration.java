package dev.ergodic.model;

import dev.ergodic.core.Chains;
import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Predictions;
import dev.ergodic.core.Result;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.diagnostics.RankCalibration;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Simulation-based calibration (Talts et al. 2018; Modrák et al. 2023): simulates parameters and data many times, fits
 * each set, and tests that the truth ranks among the draws as it should. Immutable: each method returns a changed copy.
 *
 * <pre>{@code
 * CalibrationReport report = Calibration.of(model).seed(1).run(Nuts.defaults());
 * }</pre>
 */
public final class Calibration {
    private static final int DEFAULT_SIMULATIONS = 200;
    private static final int DRAWS = 500;
    private static final int LONGEST_THINNING = 64;

    private final Function<UniformRandomProvider, Trial> simulator;
    private final int simulations;
    private final long seed;

    /**
     * One simulation.
     *
     * @param model the model under test, holding the simulated data
     * @param truth the values that gave those data, by the name of a parameter or recorded value; an array comes flat
     */
    public record Trial(Model model, Map<String, double[]> truth) {}

    private record Outcome(Map<String, Integer> ranks, boolean mixed) {}

    private Calibration(Function<UniformRandomProvider, Trial> simulator, int simulations, long seed) {
        this.simulator = simulator;
        this.simulations = simulations;
        this.seed = seed;
    }

    /** Tests that a sampler can fit data that the model itself has simulated. The model's own data are ignored. */
    public static Calibration of(Model model) {
        return of(model, model);
    }

    /** Tests a model on parameters and data that another simulates. Whatever they have in common is matched by name. */
    public static Calibration of(Model model, Model simulator) {
        for (Observation observation : model.graph().observations) {
            Require.that(
                    observation.isData(),
                    "\"%s\" is not plain data from a distribution, so it cannot be simulated: give Calibration.of a"
                            + " function that simulates the data and builds the model",
                    observation.name());
        }
        return of(random -> {
            Predictions world = simulator.priorPredictive(1, random.nextLong());
            Map<String, double[]> data = new HashMap<>();
            model.dataNames().forEach(name -> data.put(name, world.draw(name, 0)));
            Map<String, double[]> truth = new HashMap<>();
            model.graph().reported.keySet().stream()
                    .map(VariableNames::base)
                    .distinct()
                    .filter(world.names()::contains)
                    .forEach(name -> truth.put(name, world.draw(name, 0)));
            return new Trial(model.withData(data), truth);
        });
    }

    /** Tests a model against your own simulator, which must be thread-safe and use no randomness but the given one. */
    public static Calibration of(Function<UniformRandomProvider, Trial> simulator) {
        return new Calibration(
                simulator, DEFAULT_SIMULATIONS, ThreadLocalRandom.current().nextLong());
    }

    /** Sets the number of data sets. The default, 200, shows a bias of half a posterior standard deviation. */
    public Calibration simulations(int count) {
        return new Calibration(simulator, Require.atLeast("simulations", count, 20), seed);
    }

    /** Fixes the seed, and with it the result. Without one, a seed is drawn and reported. */
    public Calibration seed(long value) {
        return new Calibration(simulator, simulations, value);
    }

    /** Fits each data set with this sampler, on the common fork-join pool. Slow chains are run again for longer. */
    public CalibrationReport run(Sampler<? super ModelEvaluator, ?> sampler) {
        List<Outcome> outcomes = IntStream.range(0, simulations)
                .parallel()
                .mapToObj(index -> simulate(index, sampler))
                .toList();
        Map<String, RankCalibration> tests = new LinkedHashMap<>();
        for (String name : outcomes.get(0).ranks().keySet()) {
            Require.that(
                    outcomes.stream().allMatch(outcome -> outcome.ranks().containsKey(name)),
                    "every simulation must give the truth of \"%s\"",
                    name);
            tests.put(
                    name,
                    RankCalibration.of(outcomes.stream()
                            .mapToInt(outcome -> outcome.ranks().getOrDefault(name, 0))
                            .toArray()));
        }
        int unmixed =
                (int) outcomes.stream().filter(outcome -> !outcome.mixed()).count();
        return new CalibrationReport(tests, simulations, unmixed, seed);
    }

    private Outcome simulate(int index, Sampler<? super ModelEvaluator, ?> sampler) {
        KeyedRandom random = new KeyedRandom(seed).rekey(0, index);
        Trial trial = simulator.apply(random);
        Plan<?> plan = Sampling.of(trial.model())
                .using(sampler)
                .chains(2)
                .draws(DRAWS)
                .threads(1)
                .seed(random.nextLong());
        try {
            Result fit = plan.run();
            for (int thinning = 4; thinning <= LONGEST_THINNING && isSticky(fit); thinning *= 4) {
                fit = plan.thin(thinning).run();
            }
            if (fit.stopReason() != StopReason.COMPLETED) {
                throw new CancellationException("the calibration was interrupted");
            }
            boolean mixed = !isSticky(fit) && !(fit instanceof Chains chains && chains.divergences() > 0);
            return new Outcome(TruthRanks.of(trial, fit, random), mixed);
        } catch (SamplingException failure) {
            throw new IllegalStateException(
                    "simulation " + index + " could not be fitted; a prior may be so wide that it gives absurd data. "
                            + failure.getMessage(),
                    failure);
        }
    }

    /** Ranks are uniform only among draws that are as good as independent. */
    private static boolean isSticky(Result fit) {
        return fit instanceof Chains
                && fit.summary().variables().stream()
                        .anyMatch(v -> Math.min(v.essBulk(), v.essTail()) < 2 * RankCalibration.DRAWS);
    }
}
