package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import java.util.OptionalInt;

/**
 * When the chains meet during warm-up. They first <em>settle</em>, each alone; then <em>learn</em> one metric together;
 * then tune the step size to the final metric. A length that the user chose is shared out among the three. Otherwise
 * settling lasts until the chains have stopped climbing, and learning is extended, a round at a time, while
 * they mix slowly.
 */
final class Schedule implements Stateful {
    private static final double GROWTH = 0.3;
    private static final int MOST_EXTENSIONS = 3;

    private final int shortestGap;
    private final int earliestSettled;
    private final int latestSettled;
    private final int learningLength;
    private final int closingLength;
    private final boolean fixedLength;
    private int settledAt;
    private int lastMeeting;
    private int extension;

    Schedule(OptionalInt length, Warmup warmup, int dimension, int chains) {
        fixedLength = length.isPresent();
        shortestGap = Math.min(25 * warmup.lengthFactor(), 5 * warmup.stepsToCross(dimension));
        int unit = warmup.stepsToCross(dimension);
        int total = length.orElse(0);
        earliestSettled = fixedLength ? (int) (total * 0.3) : 20 * unit;
        latestSettled = fixedLength ? earliestSettled : 500 * unit;
        closingLength = fixedLength ? Math.max(Math.min(total / 3, 20), total / 6) : Math.max(30, 100 / chains) * unit;
        learningLength = fixedLength
                ? total - earliestSettled - closingLength
                : Math.max(80, (300 + Math.min(dimension, 300)) / chains) * unit;
        settledAt = earliestSettled == 0 ? 0 : -1;
    }

    int lastMeeting() {
        return lastMeeting;
    }

    int nextMeeting() {
        if (!settling() && lastMeeting >= metricFixedAt()) {
            return length();
        }
        int gap = Math.max(shortestGap, (int) (GROWTH * lastMeeting));
        int limit = settling() ? latestSettled : metricFixedAt();
        // A stub before the limit would be a fit from almost no new draws.
        return lastMeeting + gap * 3 / 2 > limit ? limit : lastMeeting + gap;
    }

    /** Moves on to the next meeting, at which the chains are, or are not, still climbing. */
    void meet(boolean climbing) {
        lastMeeting = nextMeeting();
        if (settling()
                && (lastMeeting == latestSettled || (lastMeeting >= earliestSettled && !climbing && !fixedLength))) {
            settledAt = lastMeeting;
        }
    }

    /** Returns whether the chains are learning for a length that is theirs to choose. */
    boolean extensible() {
        return !fixedLength && !settling() && lastMeeting < metricFixedAt();
    }

    /** Returns whether such learning ends at the last meeting, unless it is extended. */
    boolean atEndOfRound() {
        return !fixedLength && !settling() && lastMeeting == metricFixedAt();
    }

    boolean mayExtend() {
        return extension < MOST_EXTENSIONS;
    }

    /** Learns for as long again as was first planned. */
    void extend() {
        extension++;
    }

    boolean settling() {
        return settledAt < 0;
    }

    /** Returns whether the steps from this iteration on are made with a metric that all chains have learned. */
    boolean pooledAt(int iteration) {
        return !settling() && iteration > settledAt;
    }

    boolean finished() {
        return !settling() && lastMeeting >= length();
    }

    /** Returns the length of warm-up, which may still grow while the chains settle. */
    int length() {
        return metricFixedAt() + (extension == 0 ? closingLength : 2 * closingLength);
    }

    /** Returns the first iteration that a fit at the last meeting should use. */
    int windowStart() {
        return settling() ? lastMeeting / 2 : Math.min(lastMeeting / 2, settledAt + (lastMeeting - settledAt) / 5);
    }

    private int metricFixedAt() {
        return (settling() ? Math.max(earliestSettled, lastMeeting) : settledAt) + learningLength * (1 + extension);
    }

    @Override
    public void persist(Archive archive) {
        settledAt = archive.carry(settledAt);
        extension = archive.carry(extension);
        lastMeeting = archive.carry(lastMeeting);
    }
}
