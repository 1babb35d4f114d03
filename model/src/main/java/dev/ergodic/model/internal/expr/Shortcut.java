package dev.ergodic.model.internal.expr;

import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A fast kernel for something that other operations can also express. Its derivatives come from that expression. */
public abstract class Shortcut extends JointRule {
    /** Returns the same result, built from other operations. */
    protected abstract Node definition(Node[] inputs);

    @Override
    protected final @Nullable Node[] adjoints(Node node, Node adjoint) {
        // Placeholders keep the derivatives partial where one input depends on another.
        Map<Node, Node> actual = new HashMap<>();
        Node[] placeholders = new Node[node.arity()];
        for (int i = 0; i < placeholders.length; i++) {
            placeholders[i] = node.input(i).isConstant()
                    ? node.input(i)
                    : Node.variable(node.input(i).shape());
            actual.put(placeholders[i], node.input(i));
        }
        Node weights = Node.variable(node.shape());
        actual.put(weights, adjoint);
        Node weighted = Algebra.sum(Algebra.times(definition(placeholders), weights));
        Node[] free =
                Arrays.stream(placeholders).filter(input -> !input.isConstant()).toArray(Node[]::new);
        Node[] gradient = Substitution.apply(actual, Derivatives.gradient(weighted, free));
        Set<Node> used = new HashSet<>(Graphs.order(weighted));
        @Nullable Node[] shares = new Node[placeholders.length];
        int next = 0;
        for (int i = 0; i < shares.length; i++) {
            Node share = placeholders[i].isConstant() ? null : gradient[next++];
            shares[i] = used.contains(placeholders[i]) ? share : null;
        }
        return shares;
    }
}
