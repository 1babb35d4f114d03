package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Stateful;
import java.util.List;

/** What holds of a method's draws, such as a bias, for a reader that lacks the method. Its layout is part of the format. */
public final class Caveats implements Stateful {
    /** The name of its section, which is left out if there are none. */
    public static final String SECTION = "caveats";

    private List<Problem> problems;

    /** Prepares to save these. */
    public Caveats(List<Problem> problems) {
        this.problems = problems;
    }

    static List<Problem> of(SavedRun saved) {
        Caveats caveats = new Caveats(List.of());
        if (saved.has(SECTION)) {
            saved.restore(SECTION, caveats);
        }
        return caveats.problems;
    }

    @Override
    public void persist(Archive archive) {
        problems = archive.carryList(
                problems,
                Problem.warning("", ""),
                problem -> new Problem(
                        Problem.Severity.valueOf(
                                archive.carry(problem.severity().name())),
                        archive.carry(problem.what()),
                        archive.carry(problem.advice())));
    }
}
