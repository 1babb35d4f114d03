package dev.ergodic.benchmarks.peers;

import java.util.Locale;

/** The metrics between which the peers may choose. */
enum Metric {
    DIAGONAL,
    DENSE;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
