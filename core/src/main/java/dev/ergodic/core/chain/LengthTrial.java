package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds out whether trajectories should go on past their first U-turn. That turn comes from the many quick directions,
 * and may leave a slow one hardly begun. But a direction may also be slow for want of fresh momenta, and then going on
 * is waste. So where mixing is slow, every second trajectory of a round of warm-up is made twice as long, and the
 * length that moves the slowest coordinate further for its cost is kept.
 */
final class LengthTrial {
    /** Fewer effective draws for each trajectory than this are worth a trial. */
    private static final double SLOW = 0.12;
    /** So are twice as many, where this many steps show that scales differ: a short round then flatters the mixing. */
    private static final double MANY_STEPS = 32;

    private final List<Chain> chains;
    private final List<Travel> usual = new ArrayList<>();
    private final List<Travel> longer = new ArrayList<>();
    private double leastDuration;
    /** The least duration that is on trial, or 0. */
    private double rival;

    LengthTrial(List<Chain> chains) {
        this.chains = chains;
        startRound();
    }

    /** Takes in the step that a chain has just made, and sets the length of its next. */
    void observe(int index) {
        Chain chain = chains.get(index);
        boolean wasRival = chain.tuning().leastDuration() > leastDuration;
        (wasRival ? longer : usual).get(index).add(chain);
        chain.tuning().setLeastDuration(wasRival ? leastDuration : Math.max(leastDuration, rival));
    }

    /** Judges the round that has ended, and returns whether another trial is worth while. If allowed, it begins. */
    boolean endRound(double[] variances, boolean anotherAllowed) {
        Travel best = pooled(usual);
        Travel tried = pooled(longer);
        if (tried.effectiveShare(variances) / tried.meanSteps() > best.effectiveShare(variances) / best.meanSteps()) {
            leastDuration = rival;
            best = tried;
        }
        boolean another =
                anotherAllowed && best.effectiveShare(variances) < (best.meanSteps() > MANY_STEPS ? 2 * SLOW : SLOW);
        rival = another ? 2 * best.meanDuration() : 0;
        chains.forEach(chain -> chain.tuning().setLeastDuration(leastDuration));
        startRound();
        return another;
    }

    /** Saves or restores what one chain's steps read and change. */
    void persistShare(int index, Archive archive) {
        leastDuration = archive.carry(leastDuration);
        rival = archive.carry(rival);
        usual.get(index).persist(archive);
        longer.get(index).persist(archive);
    }

    private void startRound() {
        usual.clear();
        longer.clear();
        for (int index = 0; index < chains.size(); index++) {
            usual.add(newTravel());
            longer.add(newTravel());
        }
    }

    private Travel pooled(List<Travel> parts) {
        Travel sum = newTravel();
        parts.forEach(sum::add);
        return sum;
    }

    private Travel newTravel() {
        return new Travel(chains.get(0).point().position().length);
    }
}
