package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Stateful;
import java.util.ArrayList;
import java.util.List;

/** What holds of a method's draws, such as a bias, for a reader that lacks the method. Its layout is part of the format. */
public record Caveats(List<Problem> problems) implements Stateful {
    /** The name of its section, which is left out if there are none. */
    public static final String SECTION = "caveats";

    static List<Problem> of(SavedRun saved) {
        Caveats caveats = new Caveats(new ArrayList<>());
        if (saved.has(SECTION)) {
            saved.restore(SECTION, caveats);
        }
        return caveats.problems;
    }

    @Override
    public void persist(Archive archive) {
        int count = archive.carry(problems.size());
        for (int i = 0; i < count; i++) {
            Problem saved = archive.restoring() ? Problem.warning("", "") : problems.get(i);
            Problem carried = new Problem(
                    Problem.Severity.valueOf(archive.carry(saved.severity().name())),
                    archive.carry(saved.what()),
                    archive.carry(saved.advice()));
            if (archive.restoring()) {
                problems.add(carried);
            }
        }
    }
}
