package dev.ergodic.model.internal.exec;

import dev.ergodic.core.internal.Divisible;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Sums;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** A computation that is repeated while only some inputs vary, as two programs: the work to do once, and the rest. */
public final class StagedProgram {
    /** A longer array is computed again each time, block by block, so that memory does not grow with the data. */
    private static final int LONGEST_KEPT = 1 << 18;

    private final Program once;
    private final Program repeated;
    private final int keptCount;

    /** Compiles the computation of {@code results} from the two kinds of input. */
    public StagedProgram(Node[] fixed, Node[] varying, Node[] results) {
        Split split = new Split(varying);
        Node[] roots = Graphs.merge(results);
        for (Node node : Graphs.order(roots)) {
            split.visit(node);
        }
        Arrays.setAll(roots, i -> split.inRepeated(roots[i]));
        once = new Program(fixed, split.kept.keySet().toArray(new Node[0]));
        repeated = new Program(Node.join(split.kept.values().toArray(new Node[0]), varying), roots);
        keptCount = split.kept.size();
    }

    /**
     * The arrays of one evaluator.
     *
     * @param once takes the fixed inputs, and must have run before the other does
     * @param repeated takes the varying inputs, from {@code firstVarying} on, and gives the results
     */
    public record Frames(Frame once, Frame repeated, int firstVarying) {
        /** Lets long sums run on these threads. */
        public void useThreads(Divisible.Threads threads) {
            once.useThreads(threads);
            repeated.useThreads(threads);
        }
    }

    public Frames newFrames() {
        Frame first = once.newFrame();
        double[][] kept = new double[keptCount][];
        Arrays.setAll(kept, first::output);
        return new Frames(first, repeated.newFrame(kept, new Sums()), keptCount);
    }

    private static final class Split {
        /** The results of the first program, and the inputs of the second that stand for them. */
        final Map<Node, Node> kept = new LinkedHashMap<>();
        /** The nodes that belong to the second program, as they are there. */
        private final Map<Node, Node> moved = new HashMap<>();

        Split(Node[] varying) {
            for (Node input : varying) {
                moved.put(input, input);
            }
        }

        void visit(Node node) {
            boolean repeats = node.arity() > 0 && node.size() > LONGEST_KEPT;
            for (int i = 0; i < node.arity(); i++) {
                repeats |= moved.containsKey(node.input(i));
            }
            if (repeats) {
                moved.put(node, onRepeatedInputs(node));
            }
        }

        private Node onRepeatedInputs(Node node) {
            Node[] inputs = node.inputs();
            int partner = node.operation().partner(node);
            for (int i = 0; i < inputs.length; i++) {
                inputs[i] = i == partner ? onRepeatedInputs(inputs[i]) : inRepeated(inputs[i]);
            }
            return node.with(inputs);
        }

        Node inRepeated(Node node) {
            Node own = node.isConstant() ? node : moved.get(node);
            return own != null ? own : kept.computeIfAbsent(node, _ -> Node.variable(node.shape()));
        }
    }
}
