package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import java.util.List;

/** The variables that never vary by construction, for a reader that lacks the model. Its layout is part of the format. */
public final class Constants implements Stateful {
    /** The name of its section, which is left out if there are none. */
    public static final String SECTION = "constants";

    private List<String> names;

    /** Prepares to save these. */
    public Constants(List<String> names) {
        this.names = names;
    }

    static List<String> of(SavedRun saved) {
        Constants constants = new Constants(List.of());
        if (saved.has(SECTION)) {
            saved.restore(SECTION, constants);
        }
        return constants.names;
    }

    @Override
    public void persist(Archive archive) {
        names = archive.carryList(names, "", archive::carry);
    }
}
