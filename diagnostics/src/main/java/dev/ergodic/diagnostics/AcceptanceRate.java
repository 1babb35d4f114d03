package dev.ergodic.diagnostics;

/** How often chains move, read from their draws. */
public final class AcceptanceRate {
    private AcceptanceRate() {}

    /**
     * Returns the share of steps in {@code [chain][draw]} that changed the value, or NaN if there is no step. For
     * unthinned draws of a continuous variable that every proposal moves, this is the acceptance rate.
     */
    public static double of(double[]... chains) {
        int length = Inputs.rowLength(chains, "chain", "draws");
        long moves = 0;
        for (double[] chain : chains) {
            for (int i = 1; i < length; i++) {
                moves += chain[i] == chain[i - 1] ? 0 : 1;
            }
        }
        return length < 2 ? Double.NaN : moves / (chains.length * (length - 1.0));
    }
}
