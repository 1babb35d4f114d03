package dev.ergodic.core.internal.run;

import dev.ergodic.core.CheckpointException;
import dev.ergodic.core.internal.VariableNames;
import dev.ergodic.core.internal.checkpoint.CodeFingerprint;
import dev.ergodic.core.internal.checkpoint.Manifest;
import dev.ergodic.core.internal.checkpoint.Probe;
import dev.ergodic.core.internal.checkpoint.SamplerDescription;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalInt;
import java.util.Set;

/** Decides whether a checkpoint is of the same run as a plan. */
final class RunIdentity {
    /** Another platform or release may round differently. */
    private static final double ROUNDING = 1e-11;
    /** A chain may have its density from the code for the gradient, which sums in another order. */
    private static final double ROUNDING_BETWEEN_METHODS = 1e-8;

    private static final String START = "the start";

    private final Job<?, ?> job;
    private final Settings settings;
    private final Path path;
    private final Manifest manifest = new Manifest();
    private final SamplerDescription sampler;
    private boolean sameLibrary = true;

    RunIdentity(Job<?, ?> job, Settings settings, Path path, Launch<?> launch) {
        this.job = job;
        this.settings = settings;
        this.path = path;
        sampler = SamplerDescription.of(job.sampler());
        List<Class<?>> classes = new ArrayList<>(sampler.classes());
        classes.add(launch.execution().getClass());
        manifest.seed = launch.context().seed();
        manifest.chains = settings.chains;
        manifest.names = launch.context().keptNames();
        manifest.plan = planSettings(launch.context());
        manifest.sampler = sampler.settings();
        manifest.usersValues = sampler.usersValues();
        manifest.code = CodeFingerprint.of(classes);
    }

    Manifest manifest() {
        return manifest;
    }

    /** Returns whether the saved run was made by the code of Ergodic that is running now. */
    boolean sameLibrary() {
        return sameLibrary;
    }

    /** Takes the measure of the target, for a new run. */
    void measureTarget() {
        manifest.probes = Probe.find(job.target(), settings.startPositions);
        manifest.opening = opening();
    }

    /** Refuses a saved run that is another, and otherwise becomes its continuation. */
    void requireSameAs(Manifest saved, List<Probe> lastPoints) {
        List<String> changed =
                CodeFingerprint.changed(saved.code, manifest.code, job.sampler().getClass());
        sameLibrary = changed.stream().noneMatch(CodeFingerprint::isLibrary);
        Set<String> fixedSettings = new LinkedHashSet<>(saved.plan.keySet());
        if (!sameLibrary && settings.startsFromFit) {
            // Another release makes the earlier fit come out a little differently.
            fixedSettings.remove(START);
        }
        requireEqual(saved.plan, manifest.plan, fixedSettings);
        if (!saved.names.equals(manifest.names)) {
            throw different("it keeps the variables " + VariableNames.list(saved.names, 5) + ", not "
                    + VariableNames.list(manifest.names, 5));
        }
        requireSameSampler(saved);
        double gap = gap(saved.probes);
        manifest.probes = saved.probes;
        manifest.opening = opening();
        if (gap > ROUNDING || gap(lastPoints) > ROUNDING_BETWEEN_METHODS) {
            throw different(
                    "the target has other values at the saved positions, so the model or its data have changed");
        }
        if (sameLibrary && gap == 0 && saved.opening != manifest.opening) {
            throw different("the first steps come out differently, so the model, its data or the sampler have changed");
        }
        manifest.inexact = saved.inexact || gap > 0 || !changed.isEmpty();
    }

    CheckpointException different(String how) {
        return new CheckpointException(
                path, "is of another run: " + how + ". Undo the change, or choose another path", null);
    }

    private void requireSameSampler(Manifest saved) {
        // Another release may have other fields and other defaults, which are no change of the user's.
        requireEqual(saved.sampler, manifest.sampler, sameLibrary ? saved.sampler.keySet() : Set.of("sampler"));
        if (sampler.lostOuterObjectSince(saved.sampler)) {
            requireEqual(saved.sampler, manifest.sampler, sampler.usersPathsAmong(saved.sampler.keySet()));
        } else if (saved.usersValues != manifest.usersValues) {
            throw different("the values that the sampler holds have changed");
        }
    }

    private void requireEqual(Map<String, String> saved, Map<String, String> current, Set<String> keys) {
        for (String key : keys) {
            if (!Objects.equals(saved.get(key), current.get(key))) {
                throw different(key + " was " + saved.get(key) + ", and is now " + current.get(key));
            }
        }
    }

    private double gap(List<Probe> probes) {
        Object evaluator = job.target().evaluator();
        return probes.stream()
                .mapToDouble(probe -> probe.gap(job.target(), evaluator))
                .max()
                .orElse(0);
    }

    private Map<String, String> planSettings(RunContext context) {
        Map<String, String> plan = new LinkedHashMap<>();
        plan.put("seed", Long.toString(context.seed()));
        plan.put("dimension", Integer.toString(job.target().dimension()));
        plan.put("chains", Integer.toString(settings.chains));
        plan.put("warmup", text(settings.warmup));
        plan.put("thin", Integer.toString(settings.thin));
        plan.put("keepWarmup", Boolean.toString(settings.keepWarmup));
        plan.put("discardDraws", Boolean.toString(settings.discardDraws));
        plan.put("warmStart", Boolean.toString(!settings.warmEnds.isEmpty()));
        List<Integer> starts = new ArrayList<>();
        settings.startPositions.forEach(start -> starts.add(Arrays.hashCode(start)));
        settings.startValues.forEach((name, values) -> starts.add(name.hashCode() ^ Arrays.hashCode(values)));
        plan.put(START, starts.isEmpty() ? "not set" : "one with the hash " + Integer.toHexString(starts.hashCode()));
        if (!context.drawGoal().followed()) {
            plan.put("draws", text(settings.draws));
        }
        return plan;
    }

    private static String text(OptionalInt setting) {
        return setting.isPresent() ? Integer.toString(setting.getAsInt()) : "not set";
    }

    /** What the user's code does, or a target without a density is, shows only in the first steps of a run. */
    private long opening() {
        return sampler.holdsCode() || manifest.probes.isEmpty() ? Rehearsal.digest(job, settings, manifest.seed) : 0;
    }
}
