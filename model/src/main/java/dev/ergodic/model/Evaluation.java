package dev.ergodic.model;

import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.loop.ScalarChains;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;

/** Some expressions, compiled to read the variables that they use, and no others, from one flat array. */
final class Evaluation {
    private final Node[] used;
    private final int[] offsets;
    private final Program program;

    /** Compiles the results, given where each variable starts in the array. */
    Evaluation(IdentityHashMap<Node, Integer> layout, List<Node> results) {
        Node[] roots = results.toArray(new Node[0]);
        used = Graphs.order(roots).stream().filter(layout::containsKey).toArray(Node[]::new);
        offsets = Arrays.stream(used)
                .mapToInt(node -> Objects.requireNonNull(layout.get(node)))
                .toArray();
        program = new Program(used, ScalarChains.pack(roots));
    }

    /** Returns where the coordinates of each parameter start in a position. */
    static IdentityHashMap<Node, Integer> layoutOf(ModelGraph graph) {
        IdentityHashMap<Node, Integer> layout = new IdentityHashMap<>();
        graph.parameters.forEach(parameter -> layout.put(parameter.free(), parameter.offset()));
        return layout;
    }

    List<Node> variables() {
        return List.of(used);
    }

    Frame newFrame() {
        return program.newFrame();
    }

    void run(Frame frame, double[] state) {
        for (int i = 0; i < used.length; i++) {
            System.arraycopy(state, offsets[i], frame.input(i), 0, used[i].size());
        }
        frame.run();
    }
}
