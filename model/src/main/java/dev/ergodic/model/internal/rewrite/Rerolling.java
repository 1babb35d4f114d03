package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.IntList;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;

/** Turns the values that a Java loop has built, one formula with different data, back into one vector formula. */
public final class Rerolling {
    private static final int MAX_STEPS = 200;

    private int steps;

    private Rerolling() {}

    /** Returns the vector of the given scalars, or one scalar if they are all the same. */
    public static Node stack(Node... scalars) {
        return scalars.length == 0 ? Concat.vector() : new Rerolling().reroll(scalars);
    }

    /**
     * Returns the elements of the parts, end to end, or one scalar if they are all the same. A part has the size that
     * is given for it, which is not zero, or is a scalar that stands for so many elements.
     */
    public static Node stack(Node[] parts, int[] sizes) {
        return parts.length == 0 ? Concat.vector() : new Rerolling().rerollArrays(parts, sizes);
    }

    private Node rerollArrays(Node[] parts, int[] sizes) {
        if (Arrays.stream(parts).allMatch(Node::isScalar)) {
            Node each = reroll(parts);
            return each.isScalar() ? each : repeated(each, sizes);
        }
        if (takesStep(parts)) {
            Node[] inputs = new Node[parts[0].arity()];
            Arrays.setAll(inputs, j -> rerollArrays(column(parts, j), sizes));
            return parts[0].with(inputs);
        }
        Node[] whole = new Node[parts.length];
        Arrays.setAll(whole, i -> Algebra.broadcast(parts[i], Shape.vector(sizes[i])));
        return Concat.vector(whole);
    }

    private static Node repeated(Node vector, int[] counts) {
        IntList list = new IntList();
        for (int element = 0; element < counts.length; element++) {
            for (int i = 0; i < counts[element]; i++) {
                list.add(element);
            }
        }
        int[] indices = list.drain();
        return indices.length == counts.length ? vector : Gather.of(vector, indices, Shape.vector(indices.length));
    }

    /** Returns whether the parts apply one operation element by element, which can then be applied to them all. */
    private boolean takesStep(Node[] parts) {
        return areOneFunction(parts) && ++steps <= MAX_STEPS;
    }

    static boolean areOneFunction(Node[] parts) {
        Operation operation = parts[0].operation();
        boolean alike = operation instanceof Pointwise;
        for (int i = 1; alike && i < parts.length; i++) {
            alike = parts[i].operation().equals(operation);
        }
        return alike;
    }

    static boolean areSame(Node[] scalars) {
        Node first = scalars[0];
        boolean same = true;
        for (int i = 1; same && i < scalars.length; i++) {
            same = scalars[i].equals(first) || (first.isConstant() && scalars[i].is(first.values()[0]));
        }
        return same;
    }

    static Node[] column(Node[] parts, int input) {
        Node[] column = new Node[parts.length];
        for (int i = 0; i < column.length; i++) {
            column[i] = parts[i].input(input);
        }
        return column;
    }

    private Node reroll(Node[] scalars) {
        Node first = scalars[0];
        if (areSame(scalars)) {
            return first;
        }
        boolean elements = first.operation() instanceof Gather;
        for (Node scalar : scalars) {
            elements = elements
                    && scalar.operation() instanceof Gather
                    && scalar.input(0).equals(first.input(0));
        }
        if (elements) {
            int[] indices = new int[scalars.length];
            for (int i = 0; i < indices.length; i++) {
                indices[i] = ((Gather) scalars[i].operation()).indices()[0];
            }
            return Gather.of(first.input(0), indices, Shape.vector(indices.length));
        }
        if (!takesStep(scalars)) {
            Node states = WrittenRecurrence.of(scalars);
            return states != null ? states : gatherIfRepeated(scalars);
        }
        Node[] inputs = new Node[first.arity()];
        for (int j = 0; j < inputs.length; j++) {
            inputs[j] = reroll(column(scalars, j));
        }
        return first.with(inputs);
    }

    /** A few values that recur become a gather, so that rows which share one can be folded. */
    private static Node gatherIfRepeated(Node[] scalars) {
        Map<Node, Integer> distinct = new LinkedHashMap<>();
        int[] indices = new int[scalars.length];
        for (int i = 0; i < scalars.length; i++) {
            Integer earlier = distinct.putIfAbsent(scalars[i], distinct.size());
            indices[i] = earlier != null ? earlier : distinct.size() - 1;
            if (2 * distinct.size() > scalars.length) {
                return Concat.vector(scalars);
            }
        }
        return Gather.of(Concat.vector(distinct.keySet().toArray(new Node[0])), indices, Shape.vector(indices.length));
    }
}
