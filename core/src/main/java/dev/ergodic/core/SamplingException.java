package dev.ergodic.core;

import java.util.Arrays;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A run failed: user code threw, the density was +∞, the gradient was wrong, or there was nowhere to start. */
public final class SamplingException extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final int COORDINATES_SHOWN = 8;

    private final int chain;
    private final long iteration;
    private final double[] position;
    private transient @Nullable Result drawsSoFar;

    /** Creates the failure of a chain (or particle) at an iteration and position. */
    public SamplingException(String what, int chain, long iteration, double[] position, @Nullable Throwable cause) {
        super(what + " (chain " + chain + ", iteration " + iteration + ", position " + shorten(position) + ")", cause);
        this.chain = chain;
        this.iteration = iteration;
        this.position = position.clone();
    }

    /** Creates a failure that belongs to no chain. */
    public SamplingException(String what, Throwable cause) {
        super(what, cause);
        chain = -1;
        iteration = -1;
        position = new double[0];
    }

    /** Returns the index of the chain that failed, or −1 if it was the listener, the cluster or the closing of the sink. */
    public int chain() {
        return chain;
    }

    /** Returns the iteration at which it failed, counting from 0 and including warm-up. */
    public long iteration() {
        return iteration;
    }

    /** Returns the position that was being evaluated, in unconstrained coordinates. */
    public double[] position() {
        return position.clone();
    }

    /** Returns what the run had when it failed, of the type that it would have returned. */
    public Optional<Result> drawsSoFar() {
        return Optional.ofNullable(drawsSoFar);
    }

    SamplingException attach(Result result) {
        drawsSoFar = result;
        return this;
    }

    private static String shorten(double[] position) {
        String text = Arrays.toString(Arrays.copyOf(position, Math.min(position.length, COORDINATES_SHOWN)));
        return position.length > COORDINATES_SHOWN ? text.replace("]", ", ...]") : text;
    }
}
