package dev.ergodic.model.internal.expr;

import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.IdentityHashMap;

/** A fast kernel for something that other operations can also express. Its derivatives come from that expression. */
abstract class Shortcut extends Operation {
    /** Returns the same result, built from other operations. */
    abstract Node definition(Node[] inputs);

    @Override
    public final Node adjoint(Node node, int input, Node adjoint) {
        // Placeholders keep the derivative partial where one input depends on another.
        IdentityHashMap<Node, Node> actual = new IdentityHashMap<>();
        Node[] placeholders = new Node[node.arity()];
        for (int i = 0; i < placeholders.length; i++) {
            placeholders[i] = Node.variable(node.input(i).shape());
            actual.put(placeholders[i], node.input(i));
        }
        Node weights = Node.variable(node.shape());
        actual.put(weights, adjoint);
        Node weighted = Algebra.sum(Algebra.times(definition(placeholders), weights));
        return Substitution.apply(actual, Derivatives.gradient(weighted, new Node[] {placeholders[input]}))[0];
    }
}
