package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Packs the scalar operations that a long Java loop leaves behind into a few {@link Chain} nodes. */
public final class ScalarChains {
    private static final int LONG = 256;

    /** Odd layers hold scalar operations and even layers the rest. A node reads its own layer and earlier ones. */
    private final List<List<Step>> layers = new ArrayList<>();

    private final Map<Node, Step> steps = new HashMap<>();
    private boolean anyLong;

    private ScalarChains() {}

    /** Returns equivalent roots. */
    public static Node[] pack(Node... roots) {
        ScalarChains pass = new ScalarChains();
        for (Node root : roots) {
            pass.visit(root).exported = true;
        }
        return pass.anyLong ? pass.rebuild(roots) : roots;
    }

    /** Walks without recursion and with one look-up for each edge, which is most of the cost of a long loop. */
    private Step visit(Node root) {
        Step first = steps.get(root);
        if (first != null) {
            return first;
        }
        first = new Step(root);
        steps.put(root, first);
        Deque<Step> path = new ArrayDeque<>(List.of(first));
        // Until a step is placed, its register counts the inputs that have been seen.
        for (Step step = first; step != null; step = path.peek()) {
            if (step.register == step.inputs.length) {
                place(path.pop());
                continue;
            }
            Node node = step.node.input(step.register);
            Step input = node.isConstant() ? null : steps.get(node);
            if (input == null && !node.isConstant()) {
                input = new Step(node);
                steps.put(node, input);
                path.push(input);
            }
            step.inputs[step.register++] = input;
        }
        return first;
    }

    private void place(Step step) {
        for (Step input : step.inputs) {
            step.layer = input == null ? step.layer : Math.max(step.layer, input.layer);
        }
        step.layer += (step.layer % 2 == 1) == step.isScalarWork() ? 0 : 1;
        for (Step input : step.inputs) {
            if (input != null && input.layer != step.layer) {
                input.exported = true;
            }
        }
        while (layers.size() <= step.layer) {
            layers.add(new ArrayList<>());
        }
        layers.get(step.layer).add(step);
        anyLong |= isLong(step.layer);
    }

    private boolean isLong(int layer) {
        return layer % 2 == 1 && layers.get(layer).size() >= LONG;
    }

    private Node[] rebuild(Node[] roots) {
        for (int layer = 0; layer < layers.size(); layer++) {
            if (isLong(layer)) {
                packLayer(layers.get(layer));
                continue;
            }
            for (Step step : layers.get(layer)) {
                Node node = step.node;
                Node[] inputs = new Node[node.arity()];
                for (int i = 0; i < inputs.length; i++) {
                    Step input = step.inputs[i];
                    inputs[i] = input == null ? node.input(i) : Objects.requireNonNull(input.replacement);
                }
                step.replacement = node.operation() instanceof Concat && inputs.length >= LONG
                        ? Concat.ofJoinedGathers(node.shape(), inputs)
                        : node.with(inputs);
            }
        }
        Node[] results = new Node[roots.length];
        Arrays.setAll(results, i -> replacement(roots[i]));
        return results;
    }

    private Node replacement(Node node) {
        return Objects.requireNonNull(Objects.requireNonNull(steps.get(node)).replacement);
    }

    private void packLayer(List<Step> members) {
        List<Step> results = members.stream().filter(member -> member.exported).toList();
        Chain chain = new Chain(members, results);
        Node[] inputs = chain.sources();
        boolean branches = chain.branches();
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = branches ? Dependents.underBranch(replacement(inputs[i])) : replacement(inputs[i]);
        }
        Node packed = Node.of(chain, inputs);
        for (int i = 0; i < results.size(); i++) {
            results.get(i).replacement = Gather.range(packed, i, Shape.SCALAR);
        }
    }
}
