package dev.ergodic.benchmarks.simulated;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.benchmarks.posteriors.PosteriorDb;
import dev.ergodic.io.DataFile;
import dev.ergodic.model.Model;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;

/** A posterior whose data is simulated from a fixed seed. */
public final class Simulation {
    /** Every simulation, in the order of the tables. */
    public static final List<Simulation> ALL = List.of(
            new Simulation("crossed_counts", CrossedCounts::model, CrossedCounts::simulate),
            new Simulation("dose_response", DoseResponse::model, DoseResponse::simulate),
            new Simulation("disease_map", DiseaseMap::model, DiseaseMap::simulate),
            new Simulation("factors", Factors::model, Factors::simulate),
            new Simulation("football", Football::model, Football::simulate),
            new Simulation("regimes", Regimes::model, Regimes::simulate),
            new Simulation("frailty", Frailty::model, Frailty::simulate),
            new Simulation("volatility", Volatility::model, Volatility::simulate));

    private final Posterior posterior;
    private final Consumer<SimulatedData> simulate;

    private Simulation(String name, Function<DataFile, Model> model, Consumer<SimulatedData> simulate) {
        posterior = new Posterior(name, name + "-simulated", model);
        this.simulate = simulate;
    }

    /** The posterior. */
    public Posterior posterior() {
        return posterior;
    }

    /** Simulates the data, and stores it where both sides will read it. */
    public void storeIn(PosteriorDb database) throws IOException {
        SimulatedData data = new SimulatedData();
        simulate.accept(data);
        database.store(posterior, data.json());
    }

    @Override
    public String toString() {
        return posterior.name();
    }
}
