package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.IntList;
import dev.ergodic.model.internal.expr.LinearRecurrence;
import dev.ergodic.model.internal.expr.Matrices;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.loop.StepLoop.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A linear recurrence in several states, or its transpose. The first input has a row of increments for each time.
 * Each further input is the coefficient of one link from a state to a state of the next row: a scalar, or a vector
 * with an element for each step.
 */
final class CoupledRecurrence extends Operation {
    private final int[] from;
    private final int[] to;
    private final boolean backward;
    /** The loops so far, by the lengths of the inputs. */
    private final Map<List<Integer>, StepLoop> loops = new HashMap<>();

    private CoupledRecurrence(int[] from, int[] to, boolean backward) {
        this.from = from;
        this.to = to;
        this.backward = backward;
    }

    /** Returns the states. {@code links[i][j]} is the coefficient of state j in the next state i, or null for none. */
    static Node of(@Nullable Node[][] links, Node increments, boolean backward) {
        IntList from = new IntList();
        IntList to = new IntList();
        List<Node> inputs = new ArrayList<>(List.of(increments));
        for (int i = 0; i < links.length; i++) {
            for (int j = 0; j < links.length; j++) {
                Node link = links[i][j];
                if (link != null) {
                    to.add(i);
                    from.add(j);
                    inputs.add(link);
                }
            }
        }
        if (inputs.size() == 1) {
            return increments;
        }
        if (links.length == 1) {
            return (backward ? LinearRecurrence.BACKWARD : LinearRecurrence.FORWARD).of(inputs.get(1), increments);
        }
        return Node.of(new CoupledRecurrence(from.drain(), to.drain(), backward), inputs.toArray(new Node[0]));
    }

    /** Returns one state at all times but the last, or with {@code later} at all but the first. */
    static Node series(Node states, int state, boolean later) {
        int width = states.shape().columns();
        int steps = states.shape().rows() - 1;
        return Gather.of(states, Matrices.grid(later ? width + state : state, steps, width, 1, 0), Shape.vector(steps));
    }

    @Override
    public Shape shape(Node[] inputs) {
        return inputs[0].shape();
    }

    @Override
    public synchronized Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        List<Integer> lengths = Arrays.stream(in).map(input -> input.length).toList();
        return loops.computeIfAbsent(lengths, _ -> compile(node)).bind(this, in, out);
    }

    private StepLoop compile(Node node) {
        int width = node.shape().columns();
        int steps = node.shape().rows() - 1;
        int direction = backward ? -1 : 1;
        int first = backward ? steps * width : 0;
        List<Source> sources = new ArrayList<>();
        for (int i = 0; i < width; i++) {
            sources.add(new Source(0, first + i, 0));
        }
        int[] results = new int[width];
        for (int i = 0; i < width; i++) {
            results[i] = sources.size();
            sources.add(new Source(0, first + direction * width + i, direction * width));
        }
        for (int link = 1; link <= from.length; link++) {
            boolean fixed = node.input(link).size() == 1;
            sources.add(new Source(link, backward && !fixed ? steps - 1 : 0, fixed ? 0 : direction));
        }
        Tape.Writer writer = new Tape.Writer();
        for (int i = 0; i < sources.size(); i++) {
            writer.load(0, i);
        }
        for (int link = 0; link < from.length; link++) {
            int read = backward ? to[link] : from[link];
            int written = backward ? from[link] : to[link];
            results[written] = writer.step(Arithmetic.MULTIPLY_ADD, 2 * width + link, read, results[written]);
        }
        return new StepLoop(writer, sources, results, steps, backward);
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        Node[] inputs = node.inputs();
        inputs[0] = adjoint;
        Node ofIncrements = Node.of(new CoupledRecurrence(from, to, !backward), inputs);
        if (input == 0) {
            return ofIncrements;
        }
        Node share = Algebra.times(
                series(backward ? ofIncrements : node, from[input - 1], false),
                series(backward ? node : ofIncrements, to[input - 1], true));
        return node.input(input).isScalar() ? Algebra.sum(share) : share;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CoupledRecurrence that
                && backward == that.backward
                && Arrays.equals(from, that.from)
                && Arrays.equals(to, that.to);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(from);
    }
}
