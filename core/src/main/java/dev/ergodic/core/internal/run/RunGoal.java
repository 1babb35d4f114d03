package dev.ergodic.core.internal.run;

import dev.ergodic.core.Archive;
import dev.ergodic.core.DrawGoal;
import java.util.Locale;

/** The draw goal of one run, as the runner raises, saves and checks it. */
public final class RunGoal implements DrawGoal {
    /** The rest is for the model, warm-up and summaries. */
    private static final double SHARE_OF_HEAP = 0.7;

    private final Settings settings;
    private int count;
    private boolean followed;
    private long numbersPerDraw;
    private int restored;

    RunGoal(Settings settings) {
        this.settings = settings;
    }

    @Override
    public DrawGoal follow(int byDefault, long numbers) {
        followed = true;
        numbersPerDraw += numbers;
        count = settings.essTarget == 0
                ? settings.draws.orElse(byDefault)
                : settings.draws.orElse(EssRule.firstCheck(settings));
        return this;
    }

    @Override
    public int count() {
        return count;
    }

    @Override
    public void restored(int draws) {
        restored = Math.max(restored, draws);
    }

    int restored() {
        return restored;
    }

    /** A run until an ESS goes on to the check that it was heading for, unless the rule has changed. */
    void persist(Archive archive) {
        String rule = settings.essTarget + " " + settings.essCeiling + " " + settings.draws.orElse(0);
        boolean sameRule = archive.carry(rule).equals(rule);
        int saved = archive.carry(count);
        if (archive.restoring() && settings.essTarget > 0) {
            count = sameRule ? saved : Math.max(count, restored);
        }
    }

    boolean followed() {
        return followed;
    }

    void set(int draws) {
        count = draws;
    }

    /** Returns the most draws that the heap can hold. */
    long affordable() {
        return (long) (SHARE_OF_HEAP * Runtime.getRuntime().maxMemory() / Double.BYTES / Math.max(1, numbersPerDraw));
    }

    /** Refuses a run that cannot fit. Of a method that has not said what it stores, the least is assumed. */
    void requireRoom(int variables) {
        if (!followed) {
            numbersPerDraw = variables;
            count = settings.draws.orElse(0);
        }
        if (numbersPerDraw > 0 && count > affordable()) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT,
                    "%d draws of %d variables need %.0f MB, and the heap of %.0f MB has room for %d. Take fewer draws"
                            + " and thin(n) them, keep(...) fewer variables, stream them with sink(...) and"
                            + " discardDraws(), or raise -Xmx",
                    count,
                    variables,
                    1e-6 * Double.BYTES * numbersPerDraw * count,
                    1e-6 * Runtime.getRuntime().maxMemory(),
                    affordable()));
        }
    }
}
