package dev.ergodic.model;

import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Loops;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.loop.ScalarChains;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Some expressions, compiled to read the variables that they use, and no others, from one flat array. */
final class Evaluation {
    private final Node[] used;
    private final int[] offsets;
    private final Program program;

    /** Compiles the results, given where each variable starts in the array. */
    Evaluation(Map<Node, Integer> layout, List<Node> results) {
        Node[] roots = results.toArray(new Node[0]);
        used = Graphs.order(roots).stream().filter(layout::containsKey).toArray(Node[]::new);
        offsets = Arrays.stream(used)
                .mapToInt(node -> Objects.requireNonNull(layout.get(node)))
                .toArray();
        program = new Program(used, ScalarChains.pack(roots));
    }

    List<Node> variables() {
        return List.of(used);
    }

    Bound bind() {
        return new Bound();
    }

    /** The expressions with their arrays, for one thread at a time. */
    final class Bound {
        private final Frame frame = program.newFrame();

        Frame frame() {
            return frame;
        }

        /** Returns the frame, which holds the results until the next call. */
        Frame run(double[] state) {
            for (int i = 0; i < offsets.length; i++) {
                double[] input = frame.input(i);
                Loops.copy(state, offsets[i], input, 0, input.length);
            }
            frame.run();
            return frame;
        }
    }
}
