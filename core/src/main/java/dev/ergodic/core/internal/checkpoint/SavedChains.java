package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Chains;
import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.StopReason;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the draws of chains from a checkpoint, without the run that made them. */
public final class SavedChains {
    private SavedChains() {}

    /** See {@link Chains#fromCheckpoint}. */
    public static Chains read(Path path) {
        try (CheckpointFile file = CheckpointFile.claim(path.toRealPath());
                SavedRun saved = file.read().orElseThrow(() -> new CheckpointException(path, "is empty", null))) {
            Manifest manifest = new Manifest();
            saved.restore(Manifest.SECTION, manifest);
            int draws = IntStream.range(0, manifest.chains)
                    .map(chain -> saved.lengthOf(chain + "/0").orElse(0))
                    .min()
                    .orElse(0);
            if (draws == 0) {
                throw new CheckpointException(path, "holds no draws of chains", null);
            }
            double[][][] values = new double[manifest.names.size()][][];
            Arrays.setAll(values, variable -> columns(saved, "/" + variable, manifest.chains, draws));
            Map<Statistic, double[][]> statistics = new EnumMap<>(Statistic.class);
            for (Statistic statistic : Statistic.values()) {
                if (IntStream.range(0, manifest.chains)
                        .anyMatch(
                                chain -> saved.lengthOf(chain + "/" + statistic).isPresent())) {
                    statistics.put(statistic, columns(saved, "/" + statistic, manifest.chains, draws));
                }
            }
            List<Problem> problems = new ArrayList<>(Caveats.of(saved));
            problems.add(Problem.warning(
                    "These are the bare draws of a checkpoint, without what the run itself noticed.",
                    "Resume the run for its full verdict."));
            RunRecord run = new RunRecord(manifest.seed, StopReason.RUNNING, 0, 0, Duration.ZERO);
            List<String> names = List.copyOf(manifest.names);
            Set<String> constants = Set.copyOf(Constants.of(saved));
            return new Chains(new Chains.Parts(
                    names, values, statistics, variable -> constants.contains(names.get(variable)), problems, 0, run));
        } catch (IOException failure) {
            throw new CheckpointException(path, "cannot be read: " + failure, failure);
        }
    }

    private static double[][] columns(SavedRun saved, String suffix, int chains, int draws) {
        double[][] columns = new double[chains][draws];
        for (int chain = 0; chain < chains; chain++) {
            Arrays.fill(columns[chain], Double.NaN);
            saved.read(
                    chain + suffix,
                    columns[chain],
                    Math.min(draws, saved.lengthOf(chain + suffix).orElse(0)));
        }
        return columns;
    }
}
