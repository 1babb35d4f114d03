package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.IntList;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the many parts of one form that a Java loop leaves in a sum or a list, and has them {@link Rerolling rerolled}. */
public final class AlikeParts {
    /** Fewer parts are as quick one by one. */
    public static final int MANY = 32;

    private static final int FORM_DEPTH = 2;

    private AlikeParts() {}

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
     * Returns terms with the same sum, in which many scalars or short arrays of one form, such as the priors of a loop,
     * have become a vector.
     */
    public static List<Node> joinAlike(List<Node> terms) {
        if (terms.size() < MANY) {
            return terms;
        }
        List<Node> joined = new ArrayList<>();
        for (int[] group : groupsOf(terms)) {
            joined.addAll(joinIfMany(terms, group));
        }
        return joined;
    }

    /** Returns the vector of the elements of all parts, in which many of one form are computed together. */
    public static Node concat(List<Node> parts) {
        if (parts.size() < MANY) {
            return Concat.vector(parts.toArray(new Node[0]));
        }
        List<Node> joined = new ArrayList<>();
        int[] starts = new int[parts.size()];
        int size = 0;
        for (int[] group : groupsOf(parts)) {
            joined.addAll(joinIfMany(parts, group));
            for (int part : group) {
                starts[part] = size;
                size += parts.get(part).size();
            }
        }
        IntList places = new IntList();
        for (int part = 0; part < starts.length; part++) {
            for (int i = 0; i < parts.get(part).size(); i++) {
                places.add(starts[part] + i);
            }
        }
        return Gather.of(Concat.vector(joined.toArray(new Node[0])), places.drain(), Shape.vector(size));
    }

    /** Returns the indices of the short parts of each form, and of each long part alone. Empty parts are in none. */
    private static List<int[]> groupsOf(List<Node> parts) {
        Map<Object, IntList> groups = new LinkedHashMap<>();
        for (int i = 0; i < parts.size(); i++) {
            Node part = parts.get(i);
            if (part.size() > 0) {
                groups.computeIfAbsent(isShort(part) ? form(part) : i, _ -> new IntList())
                        .add(i);
            }
        }
        return groups.values().stream().map(IntList::drain).toList();
    }

    private static List<Node> joinIfMany(List<Node> parts, int[] group) {
        List<Node> members = Arrays.stream(group).mapToObj(parts::get).toList();
        return group.length < MANY ? members : List.of(vectorOf(members));
    }

    /** Returns whether a node is too short for the rewrites of rows, and so loses nothing by being joined to others. */
    public static boolean isShort(Node node) {
        return node.size() < Rewriter.MANY_ROWS;
    }

    /** Returns a value that is equal for formulas that begin alike, and are both scalars or both arrays. */
    private static List<Object> form(Node node) {
        List<Object> form = new ArrayList<>();
        form.add(node.isScalar());
        describe(node, FORM_DEPTH, form);
        return form;
    }

    private static void describe(Node node, int depth, List<Object> form) {
        boolean pointwise = node.operation() instanceof Pointwise;
        form.add(pointwise ? node.operation() : "any other");
        for (int i = 0; pointwise && depth > 0 && i < node.arity(); i++) {
            describe(node.input(i), depth - 1, form);
        }
    }

    private static Node vectorOf(List<Node> parts) {
        int[] sizes = parts.stream().mapToInt(Node::size).toArray();
        return Algebra.broadcast(
                Rerolling.stack(parts.toArray(new Node[0]), sizes),
                Shape.vector(Arrays.stream(sizes).sum()));
    }

    private static boolean splitTotal(Node total, int sideOfEarlier, List<Node> parts) {
        boolean adds = total.operation() == Arithmetic.ADD;
        List<Node> added = new ArrayList<>();
        Node start = total;
        for (; start.operation().equals(total.operation()); start = start.input(sideOfEarlier)) {
            added.add(start.input(1 - sideOfEarlier));
        }
        if (added.size() < MANY || (!adds && sideOfEarlier == 1)) {
            return false;
        }
        // What was added before or after the loop has another form, and would keep the rest from being joined.
        List<Object> typical = form(added.get(added.size() / 2));
        List<Node> alike = new ArrayList<>();
        List<Node> others = new ArrayList<>();
        for (int i = added.size() - 1; i >= 0; i--) {
            (form(added.get(i)).equals(typical) ? alike : others).add(added.get(i));
        }
        parts.add(start);
        for (List<Node> group : List.of(alike, others)) {
            Node vector = vectorOf(group);
            parts.add(adds ? vector : Algebra.negate(vector));
        }
        return true;
    }
}
