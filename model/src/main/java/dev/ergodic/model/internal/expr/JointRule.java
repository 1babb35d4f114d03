package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/** An operation that derives the shares of all its inputs at once. It remembers them, so no instance may be static. */
public abstract class JointRule extends Operation {
    private volatile @Nullable Shares latest;

    /** Returns the {@link #adjoint} of each input. */
    protected abstract @Nullable Node[] adjoints(Node node, Node adjoint);

    @Override
    public final @Nullable Node adjoint(Node node, int input, Node adjoint) {
        Shares shares = latest;
        if (shares == null || !shares.node.equals(node) || !shares.adjoint.equals(adjoint)) {
            shares = new Shares(node, adjoint, adjoints(node, adjoint));
            latest = shares;
        }
        return shares.byInput[input];
    }

    private record Shares(Node node, Node adjoint, @Nullable Node[] byInput) {}
}
