package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns the scalars that a Java loop has built, one formula with different data, back into one vector formula. */
public final class Rerolling {
    private static final int MAX_STEPS = 200;

    private int steps;

    private Rerolling() {}

    /** Returns the vector of the given scalars, or one scalar if they are all the same. */
    public static Node stack(Node... scalars) {
        return scalars.length == 0 ? Concat.vector() : new Rerolling().reroll(scalars);
    }

    private Node reroll(Node[] scalars) {
        Node first = scalars[0];
        boolean same = true;
        boolean alike = true;
        boolean elements = first.operation() instanceof Gather;
        for (Node scalar : scalars) {
            same &= scalar == first || (first.isConstant() && scalar.is(first.values()[0]));
            alike &= scalar.operation() == first.operation();
            elements = elements && scalar.operation() instanceof Gather && scalar.input(0) == first.input(0);
        }
        if (same) {
            return first;
        }
        if (elements) {
            int[] indices = new int[scalars.length];
            for (int i = 0; i < indices.length; i++) {
                indices[i] = ((Gather) scalars[i].operation()).indices()[0];
            }
            return Gather.of(first.input(0), indices, Shape.vector(indices.length));
        }
        if (!alike || !(first.operation() instanceof Pointwise) || ++steps > MAX_STEPS) {
            return gatherIfRepeated(scalars);
        }
        Node[] inputs = new Node[first.arity()];
        for (int j = 0; j < inputs.length; j++) {
            Node[] column = new Node[scalars.length];
            for (int i = 0; i < column.length; i++) {
                column[i] = scalars[i].input(j);
            }
            inputs[j] = reroll(column);
        }
        return first.with(inputs);
    }

    /** A few values that recur become a gather, so that rows which share one can be folded. */
    private static Node gatherIfRepeated(Node[] scalars) {
        Map<Node, Integer> distinct = new LinkedHashMap<>();
        int[] indices = new int[scalars.length];
        for (int i = 0; i < scalars.length; i++) {
            distinct.putIfAbsent(scalars[i], distinct.size());
            indices[i] = distinct.getOrDefault(scalars[i], 0);
        }
        return 2 * distinct.size() > scalars.length
                ? Concat.vector(scalars)
                : Gather.of(
                        Concat.vector(distinct.keySet().toArray(new Node[0])), indices, Shape.vector(indices.length));
    }
}
