package dev.ergodic.core.internal;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Watch;
import dev.ergodic.core.chain.Chain;
import dev.ergodic.core.chain.Incident;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Counts what went wrong in a series of steps, and words it as problems. */
public final class Tally implements Stateful {
    private final Map<Incident, long[]> incidents = new LinkedHashMap<>();
    private long steps;
    private long divergences;
    private long nans;

    /** Counts the step that a chain has just made. */
    public void count(Chain chain) {
        steps++;
        nans += chain.nans();
        divergences += chain.stats().divergent() ? 1 : 0;
        List<Incident> reported = chain.stats().incidents();
        for (int i = 0; i < reported.size(); i++) {
            counter(reported.get(i))[0]++;
        }
    }

    /** Adds the counts of another tally. */
    public void add(Tally other) {
        steps += other.steps;
        divergences += other.divergences;
        nans += other.nans;
        other.incidents.forEach((incident, count) -> counter(incident)[0] += count[0]);
    }

    /** Returns the number of divergent steps. */
    public long divergences() {
        return divergences;
    }

    /** Returns the NaN densities and incidents, with their counts. */
    public List<Problem> problems() {
        List<Problem> problems = new ArrayList<>(Watch.nanProblems(nans));
        incidents.forEach((incident, count) -> {
            String what = count[0] + " of " + steps + " steps " + incident.what();
            problems.add(
                    incident.deniesConvergence()
                            ? Problem.failure(what, incident.advice())
                            : Problem.warning(what, incident.advice()));
        });
        return problems;
    }

    /** The layout is part of the checkpoint format. */
    @Override
    public void persist(Archive archive) {
        steps = archive.carry(steps);
        divergences = archive.carry(divergences);
        nans = archive.carry(nans);
        List<Incident> known = List.copyOf(incidents.keySet());
        int kinds = archive.carry(known.size());
        for (int i = 0; i < kinds; i++) {
            long[] count =
                    counter((archive.restoring() ? new Incident("", "", false) : known.get(i)).carriedBy(archive));
            count[0] = archive.carry(count[0]);
        }
    }

    private long[] counter(Incident incident) {
        return incidents.computeIfAbsent(incident, _ -> new long[1]);
    }
}
