package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Turns the scalars that a Java loop has built, one formula with different data, back into one vector formula. */
public final class Rerolling {
    private static final int MAX_STEPS = 200;

    private static final int LONG_TOTAL = 32;
    private static final int FORM_DEPTH = 2;

    private int steps;

    private Rerolling() {}

    /** Returns the vector of the given scalars, or one scalar if they are all the same. */
    public static Node stack(Node... scalars) {
        return scalars.length == 0 ? Concat.vector() : new Rerolling().reroll(scalars);
    }

    /** Returns terms with the same sum, in which each running total has become a vector of what was added to it. */
    public static Node[] splitTotals(List<Node> terms) {
        List<Node> parts = new ArrayList<>();
        for (Node term : terms) {
            boolean total = term.isScalar() && Algebra.isAdditive(term);
            if (!total || !(splitTotal(term, 0, parts) || splitTotal(term, 1, parts))) {
                parts.add(term);
            }
        }
        return parts.toArray(new Node[0]);
    }

    /**
     * Returns terms with the same sum, in which many scalars of one form, such as the priors of a loop, have become a
     * vector. Left apart, each would cost the gradient as much as all of them.
     */
    public static List<Node> joinAlike(List<Node> terms) {
        if (terms.size() < LONG_TOTAL) {
            return terms;
        }
        Map<Object, List<Node>> groups = new LinkedHashMap<>();
        for (Node term : terms) {
            Object key = term.isScalar() ? form(term, FORM_DEPTH) : new Object();
            groups.computeIfAbsent(key, _ -> new ArrayList<>()).add(term);
        }
        List<Node> joined = new ArrayList<>();
        for (List<Node> group : groups.values()) {
            joined.addAll(group.size() < LONG_TOTAL ? group : List.of(vectorOf(group)));
        }
        return joined;
    }

    /** Returns a value that is equal for formulas that begin alike. */
    private static List<Object> form(Node node, int depth) {
        List<Object> form = new ArrayList<>();
        if (node.operation() instanceof Pointwise) {
            form.add(node.operation());
            for (int i = 0; depth > 0 && i < node.arity(); i++) {
                form.add(form(node.input(i), depth - 1));
            }
        }
        return form;
    }

    private static Node vectorOf(List<Node> scalars) {
        return Algebra.broadcast(stack(scalars.toArray(new Node[0])), Shape.vector(scalars.size()));
    }

    private static boolean splitTotal(Node total, int sideOfEarlier, List<Node> parts) {
        boolean adds = total.operation() == Arithmetic.ADD;
        List<Node> added = new ArrayList<>();
        Node start = total;
        for (; start.operation().equals(total.operation()); start = start.input(sideOfEarlier)) {
            added.add(start.input(1 - sideOfEarlier));
        }
        if (added.size() < LONG_TOTAL || (!adds && sideOfEarlier == 1)) {
            return false;
        }
        // What was added before or after the loop has another form, and would keep the rest from being joined.
        List<Object> typical = form(added.get(added.size() / 2), FORM_DEPTH);
        List<Node> alike = new ArrayList<>();
        List<Node> others = new ArrayList<>();
        for (int i = added.size() - 1; i >= 0; i--) {
            (form(added.get(i), FORM_DEPTH).equals(typical) ? alike : others).add(added.get(i));
        }
        parts.add(start);
        for (List<Node> group : List.of(alike, others)) {
            Node vector = vectorOf(group);
            parts.add(adds ? vector : Algebra.negate(vector));
        }
        return true;
    }

    private Node reroll(Node[] scalars) {
        Node first = scalars[0];
        boolean same = true;
        boolean alike = true;
        boolean elements = first.operation() instanceof Gather;
        for (Node scalar : scalars) {
            same &= scalar == first || (first.isConstant() && scalar.is(first.values()[0]));
            alike &= scalar.operation().equals(first.operation());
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
