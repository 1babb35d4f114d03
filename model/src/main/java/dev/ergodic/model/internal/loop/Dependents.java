package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Logic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Substitution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The part of a graph that depends on some placeholders: the inside of a loop. */
final class Dependents {
    /** The nodes that depend on the placeholders, without those, each after its inputs. */
    final List<Node> inside = new ArrayList<>();
    /** The nodes outside, other than constants, that the inside reads or that are roots. */
    final List<Node> captured = new ArrayList<>();

    private final Map<Node, Boolean> isInside = new HashMap<>();

    Dependents(Node[] placeholders, Node... roots) {
        for (Node placeholder : placeholders) {
            isInside.put(placeholder, true);
        }
        for (Node node : Graphs.order(roots)) {
            boolean depends = false;
            for (int i = 0; i < node.arity(); i++) {
                depends |= contains(node.input(i));
            }
            if (depends) {
                inside.add(node);
                isInside.put(node, true);
                for (int i = 0; i < node.arity(); i++) {
                    capture(node.input(i));
                }
            }
        }
        for (Node root : roots) {
            capture(root);
        }
    }

    private void capture(Node node) {
        if (!node.isConstant() && isInside.putIfAbsent(node, false) == null) {
            captured.add(node);
        }
    }

    boolean contains(Node node) {
        return isInside.getOrDefault(node, false);
    }

    /** Returns whether one of the nodes may hide the value of an input, which may then be NaN. */
    static boolean branches(List<Node> nodes) {
        for (Node node : nodes) {
            if (node.operation() == Logic.WHERE || node.operation() == Logic.TIMES_OR_ZERO) {
                return true;
            }
        }
        return false;
    }

    /** Returns the same values, marked as lying under a branch: a zero adjoint then silences a NaN derivative. */
    static Node underBranch(Node node) {
        return Node.of(Logic.TIMES_OR_ZERO, node, Node.ONE);
    }

    static Node[] placeholders(int count, Shape shape) {
        Node[] nodes = new Node[count];
        for (int i = 0; i < count; i++) {
            nodes[i] = Node.variable(shape);
        }
        return nodes;
    }

    /** Returns a placeholder in the shape of each node. */
    static Node[] placeholders(Node[] like) {
        Node[] nodes = new Node[like.length];
        for (int i = 0; i < nodes.length; i++) {
            nodes[i] = Node.variable(like[i].shape());
        }
        return nodes;
    }

    static Node[] substitute(Node[] roots, Node[] from, Node[] to) {
        Map<Node, Node> replacements = new HashMap<>();
        for (int i = 0; i < from.length; i++) {
            replacements.put(from[i], to[i]);
        }
        return Substitution.apply(replacements, roots);
    }
}
