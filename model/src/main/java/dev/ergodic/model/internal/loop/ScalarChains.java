package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Packs the scalar operations that a long Java loop leaves behind into a few {@link Chain} nodes. */
public final class ScalarChains {
    private static final int LONG = 256;

    /** Odd layers hold scalar operations and even layers the rest. A node reads its own layer and earlier ones. */
    private final List<List<Node>> layers = new ArrayList<>();

    private final IdentityHashMap<Node, Place> places;

    private ScalarChains(List<Node> order, Node[] roots) {
        places = new IdentityHashMap<>(order.size());
        for (Node node : order) {
            if (node.arity() > 0) {
                place(node);
            }
        }
        for (Node root : roots) {
            places.getOrDefault(root, new Place(0)).exported = true;
        }
    }

    /** Returns equivalent roots. */
    public static Node[] pack(Node... roots) {
        List<Node> order = Graphs.order(roots);
        int scalars = 0;
        for (Node node : order) {
            scalars += isScalarStep(node) ? 1 : 0;
        }
        return scalars < LONG ? roots : new ScalarChains(order, roots).rebuild(roots);
    }

    private static boolean isScalarStep(Node node) {
        return node.isScalar()
                && (node.operation() instanceof Pointwise
                        || (node.operation() instanceof Gather && !node.input(0).isScalar()));
    }

    private void place(Node node) {
        Place[] inputs = new Place[node.arity()];
        int layer = 0;
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = node.input(i).arity() == 0 ? null : places.get(node.input(i));
            layer = inputs[i] == null ? layer : Math.max(layer, inputs[i].layer);
        }
        layer += (layer % 2 == 1) == isScalarStep(node) ? 0 : 1;
        for (Place input : inputs) {
            if (input != null && input.layer != layer) {
                input.exported = true;
            }
        }
        while (layers.size() <= layer) {
            layers.add(new ArrayList<>());
        }
        layers.get(layer).add(node);
        places.put(node, new Place(layer));
    }

    private Node[] rebuild(Node[] roots) {
        for (int layer = 0; layer < layers.size(); layer++) {
            List<Node> nodes = layers.get(layer);
            if (layer % 2 == 1 && nodes.size() >= LONG) {
                packLayer(nodes);
                continue;
            }
            for (Node node : nodes) {
                Node[] inputs = new Node[node.arity()];
                for (int i = 0; i < inputs.length; i++) {
                    inputs[i] = replacement(node.input(i));
                }
                Objects.requireNonNull(places.get(node)).replacement = node.operation() instanceof Concat
                                && inputs.length >= LONG
                        ? joinRuns(node, inputs)
                        : node.with(inputs);
            }
        }
        Node[] results = new Node[roots.length];
        Arrays.setAll(results, i -> replacement(roots[i]));
        return results;
    }

    private Node replacement(Node node) {
        Place place = places.get(node);
        return place == null ? node : Objects.requireNonNull(place.replacement);
    }

    private void packLayer(List<Node> members) {
        List<Node> results = new ArrayList<>();
        for (Node member : members) {
            if (Objects.requireNonNull(places.get(member)).exported) {
                results.add(member);
            }
        }
        Chain chain = new Chain(members, results.toArray(new Node[0]));
        Node[] inputs = chain.sources();
        boolean branches = Dependents.branches(members);
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = branches ? Dependents.underBranch(replacement(inputs[i])) : replacement(inputs[i]);
        }
        Node packed = Node.of(chain, inputs);
        for (int i = 0; i < results.size(); i++) {
            Objects.requireNonNull(places.get(results.get(i))).replacement = Gather.range(packed, i, Shape.SCALAR);
        }
    }

    /** Returns the concatenation, with each run of elements of one source as one gather. */
    private static Node joinRuns(Node concat, Node[] parts) {
        List<Node> joined = new ArrayList<>();
        IntList run = new IntList();
        for (int i = 0; i < parts.length; i++) {
            if (!isElement(parts[i])) {
                joined.add(parts[i]);
                continue;
            }
            run.add(((Gather) parts[i].operation()).indices()[0]);
            if (i + 1 == parts.length || !isElement(parts[i + 1]) || parts[i + 1].input(0) != parts[i].input(0)) {
                Shape shape = Shape.vector(run.size());
                joined.add(Gather.of(parts[i].input(0), run.drain(), shape));
            }
        }
        return Concat.of(concat.shape(), joined.toArray(new Node[0]));
    }

    private static boolean isElement(Node node) {
        return node.isScalar() && node.operation() instanceof Gather;
    }

    private static final class Place {
        private final int layer;
        private boolean exported;
        private @Nullable Node replacement;

        Place(int layer) {
            this.layer = layer;
        }
    }
}
