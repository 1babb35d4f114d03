package dev.ergodic.model.internal.rewrite;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Logic;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Scatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reverse-mode differentiation from graph to graph. Applied to its own results, it gives higher derivatives. */
public final class Derivatives {
    /** The nodes that depend on the variables, with the shares that their consumers have passed back so far. */
    private final Map<Node, List<Node>> shares = new HashMap<>();
    /** Nodes under a branch that may not be taken. There a zero adjoint must silence even a NaN derivative. */
    private final Set<Node> maskable = new HashSet<>();

    /** The sums of the constant shares that gathers pass back. One by one, each would fill a whole array. */
    private final Map<Node, double[]> gathered = new HashMap<>();

    private Derivatives() {}

    /** Returns the derivative of a scalar by each variable, in the variable's shape. */
    public static Node[] gradient(Node scalar, Node[] variables) {
        Derivatives pass = new Derivatives();
        for (Node variable : variables) {
            pass.shares.put(variable, new ArrayList<>(2));
        }
        List<Node> order = Graphs.order(scalar);
        for (Node node : order) {
            for (int i = 0; i < node.arity(); i++) {
                if (pass.shares.containsKey(node.input(i))) {
                    pass.shares.put(node, new ArrayList<>(2));
                    break;
                }
            }
        }
        pass.shares.getOrDefault(scalar, new ArrayList<>()).add(Node.ONE);
        for (int i = order.size() - 1; i >= 0; i--) {
            Node node = order.get(i);
            if (node.arity() > 0 && (!pass.sharesOf(node).isEmpty() || pass.gathered.containsKey(node))) {
                pass.passBack(node, pass.adjointOf(node));
            }
        }
        Node[] gradient = new Node[variables.length];
        for (int i = 0; i < gradient.length; i++) {
            gradient[i] = Algebra.broadcast(pass.adjointOf(variables[i]), variables[i].shape());
        }
        return gradient;
    }

    private List<Node> sharesOf(Node node) {
        return shares.getOrDefault(node, List.of());
    }

    private void passBack(Node node, Node adjoint) {
        Operation operation = node.operation();
        boolean masked = maskable.contains(node);
        boolean masks = masked || operation == Logic.WHERE || operation == Logic.TIMES_OR_ZERO;
        Node whole = operation instanceof Pointwise ? adjoint : Algebra.broadcast(adjoint, node.shape());
        if (operation instanceof Gather gather && whole.isConstant() && !masked) {
            double[] sums = gathered.computeIfAbsent(node.input(0), input -> new double[input.size()]);
            int[] indices = gather.indices();
            double[] values = whole.values();
            for (int i = 0; i < indices.length; i++) {
                sums[indices[i]] += values[i];
            }
            return;
        }
        for (int i = 0; i < node.arity(); i++) {
            Node input = node.input(i);
            List<Node> inputShares = shares.get(input);
            if (inputShares == null) {
                continue;
            }
            Node share = masked ? maskedShare(node, i, whole) : operation.adjoint(node, i, whole);
            if (share == null) {
                continue;
            }
            if (operation instanceof Pointwise && input.isScalar() && !node.isScalar()) {
                share = share.isScalar() ? Algebra.times(node.size(), share) : Algebra.sum(share);
            }
            inputShares.add(share);
            if (masks) {
                maskable.add(input);
            }
        }
    }

    private static @Nullable Node maskedShare(Node node, int input, Node adjoint) {
        Operation operation = node.operation();
        if (operation == Logic.WHERE || !(operation instanceof Pointwise || node.isScalar())) {
            return operation.adjoint(node, input, adjoint);
        }
        Node partial = operation.adjoint(node, input, Node.ONE);
        if (partial == null) {
            return null;
        }
        return partial.is(1) || partial.is(-1)
                ? Algebra.times(adjoint, partial)
                : Node.of(Logic.TIMES_OR_ZERO, adjoint, partial);
    }

    /** Adds up the shares of a node. The result is a scalar if it is the same for every element. */
    private Node adjointOf(Node node) {
        List<Node> all = new ArrayList<>(sharesOf(node));
        double[] sums = gathered.get(node);
        if (sums != null) {
            all.add(Node.constant(node.shape(), sums));
        }
        if (all.size() == 1) {
            return all.get(0);
        }
        List<Node> scalars = new ArrayList<>();
        List<Node> sparse = new ArrayList<>();
        Node sum = Node.ZERO;
        for (Node share : all) {
            if (share.isScalar()) {
                scalars.add(share);
            } else if (isSparse(share)) {
                sparse.add(share);
            } else {
                sum = Algebra.plus(sum, share);
            }
        }
        if (!sparse.isEmpty()) {
            sum = Algebra.plus(sum, sparse.size() == 1 ? sparse.get(0) : scatterTogether(sparse, node.shape()));
        }
        return Algebra.plus(sum, Algebra.total(scalars));
    }

    private static boolean isSparse(Node share) {
        Node scatter = Algebra.unscaled(share);
        return scatter.operation() instanceof Scatter && 2 * scatter.input(0).size() <= scatter.size();
    }

    /** One scatter for all: a vector that is read element by element would otherwise cost its length for each read. */
    private static Node scatterTogether(List<Node> sparse, Shape shape) {
        Node[] parts = new Node[sparse.size()];
        for (int i = 0; i < parts.length; i++) {
            parts[i] = Algebra.times(
                    Algebra.factor(sparse.get(i)),
                    Algebra.unscaled(sparse.get(i)).input(0));
        }
        Node values = Concat.vector(parts);
        int[] indices = new int[values.size()];
        int offset = 0;
        for (Node share : sparse) {
            int[] own = ((Scatter) Algebra.unscaled(share).operation()).indices();
            System.arraycopy(own, 0, indices, offset, own.length);
            offset += own.length;
        }
        return Node.of(new Scatter(indices, shape), values);
    }
}
