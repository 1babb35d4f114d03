package dev.ergodic.core.internal;

/**
 * Unwinds a step when the run is to stop. Samplers let it pass. It is an error, not an exception, so that a kernel's
 * or a density's own {@code catch (Exception e)} cannot swallow it.
 */
public final class Stopped extends Error {
    private static final long serialVersionUID = 1;

    public Stopped() {
        super("the run is stopping", null, false, false);
    }
}
