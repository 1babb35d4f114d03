package dev.ergodic.diagnostics;

import org.apache.commons.statistics.distribution.NormalDistribution;

/** The quantiles and normal scores of one variable's draws, all from a single sort. Holds scratch space. */
final class Ranks {
    private static final NormalDistribution NORMAL = NormalDistribution.of(0, 1);

    private final int scored;
    private final SortOrder sorter;
    private final double[] sorted;
    private final double[] keys;
    private final int[] places;
    /** By twice the rank, since ties share a mean rank. Filled on demand, and kept from one variable to the next. */
    private final double[] scoreOfRank;

    private int[] order = new int[0];

    /** All {@code count} draws shape the quantiles; the first {@code scored} get normal scores. */
    Ranks(int count, int scored) {
        this.scored = scored;
        sorter = new SortOrder(count);
        sorted = new double[count];
        keys = new double[scored];
        places = new int[scored];
        scoreOfRank = new double[2 * scored];
    }

    void load(double[] values) {
        order = sorter.of(values);
        for (int i = 0; i < sorted.length; i++) {
            sorted[i] = values[order[i]];
        }
    }

    /** Returns the draw with {@code below} draws before it in order, or the nearest that exists. */
    double orderStatistic(int below) {
        return sorted[Math.clamp(below, 0, sorted.length - 1)];
    }

    /** Interpolates between order statistics, as type 7 of Hyndman and Fan (1996). */
    double quantile(double probability) {
        double place = (sorted.length - 1) * probability;
        int below = (int) place;
        double fraction = place - below;
        double low = sorted[below];
        double high = orderStatistic(below + 1);
        return fraction == 0 || low == high ? low : (1 - fraction) * low + fraction * high;
    }

    void scoreValues(double[] scores) {
        int count = 0;
        for (int i = 0; i < sorted.length; i++) {
            if (order[i] < scored) {
                keys[count] = sorted[i];
                places[count++] = order[i];
            }
        }
        score(scores);
    }

    /** Scores the distances from the median. Merging the two sides outwards puts them in order. */
    void scoreDistances(double[] scores) {
        double median = quantile(0.5);
        int up = sorted.length / 2;
        int down = up - 1;
        int count = 0;
        while (count < scored) {
            boolean upwards = down < 0 || (up < sorted.length && sorted[up] - median < median - sorted[down]);
            int next = upwards ? up : down;
            up += upwards ? 1 : 0;
            down -= upwards ? 0 : 1;
            if (order[next] < scored) {
                keys[count] = Math.abs(sorted[next] - median);
                places[count++] = order[next];
            }
        }
        score(scores);
    }

    private void score(double[] scores) {
        int first = 0;
        while (first < scored) {
            int last = first;
            while (last + 1 < scored && keys[last + 1] == keys[first]) {
                last++;
            }
            double score = scoreOfRank[first + last];
            if (score == 0) {
                double rank = (first + last) / 2.0 + 1;
                score = NORMAL.inverseCumulativeProbability((rank - 0.375) / (scored + 0.25));
                scoreOfRank[first + last] = score;
            }
            for (; first <= last; first++) {
                scores[places[first]] = score;
            }
        }
    }
}
