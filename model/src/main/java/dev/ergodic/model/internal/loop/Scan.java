package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.JointRule;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.loop.StepLoop.Source;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A recurrence that is not linear, as a {@link StepLoop}. The inputs are the drivers, each a scalar or a vector
 * with an element for each step, and then the initial state.
 *
 * <p>Once the states are known, the derivatives of all steps are computed at once by array operations, and only a
 * linear recurrence carries them back. That is a graph again, so every order of derivative exists.
 */
final class Scan extends JointRule {
    private final Node[] states;
    private final Node[] drivers;
    private final Node[] next;
    private final Shape shape;
    /** The loops so far, by which of the drivers change with time. */
    private final Map<List<Source>, StepLoop> loops = new HashMap<>();

    /** Takes scalar placeholders for the states and the drivers, and the next states in terms of them. */
    Scan(Node[] states, Node[] drivers, Node[] next, Shape shape) {
        this.states = states;
        this.drivers = drivers;
        this.next = next;
        this.shape = shape;
    }

    private StepLoop compile(List<Source> sources) {
        Tape.Writer writer = new Tape.Writer();
        Map<Node, Integer> registers = new HashMap<>();
        for (Node placeholder : Node.join(states, drivers)) {
            registers.put(placeholder, writer.load(0, registers.size()));
        }
        for (Node node : Graphs.order(next)) {
            int[] arguments = new int[node.arity()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = registers.getOrDefault(node.input(i), -1);
            }
            if (!registers.containsKey(node)) {
                registers.put(
                        node, node.isConstant() ? writer.constant(node.values()[0]) : writer.step(node, arguments));
            }
        }
        int[] results = new int[next.length];
        for (int i = 0; i < results.length; i++) {
            results[i] = registers.getOrDefault(next[i], -1);
        }
        return new StepLoop(writer, sources, results, shape.rows() - 1, false);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public synchronized Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        List<Source> sources = new ArrayList<>();
        for (int i = 0; i < states.length; i++) {
            sources.add(new Source(drivers.length, i, 0));
        }
        for (int i = 0; i < drivers.length; i++) {
            sources.add(new Source(i, 0, in[i].length == 1 ? 0 : 1));
        }
        return loops.computeIfAbsent(sources, this::compile).bind(this, in, out);
    }

    @Override
    protected Node[] adjoints(Node node, Node adjoint) {
        int width = states.length;
        Shape series = Shape.vector(shape.rows() - 1);
        Node[] earlier = Dependents.placeholders(width, series);
        Node[] wide = new Node[drivers.length];
        for (int i = 0; i < wide.length; i++) {
            wide[i] = Node.variable(node.input(i).shape());
        }
        Node[] free = Node.join(earlier, wide);
        Node[] allSteps = Dependents.substitute(next, Node.join(states, drivers), free);
        Node totalAdjoint = Node.variable(shape);
        @Nullable Node[][] links = new Node[width][width];
        Node weighted = Node.ZERO;
        for (int i = 0; i < width; i++) {
            Node[] slopes = Derivatives.gradient(Algebra.sum(allSteps[i]), earlier);
            for (int j = 0; j < width; j++) {
                links[i][j] =
                        new Dependents(new Node[] {earlier[j]}, allSteps[i]).contains(allSteps[i]) ? slopes[j] : null;
            }
            weighted = Algebra.plus(
                    weighted, Algebra.sum(Algebra.times(CoupledRecurrence.series(totalAdjoint, i, true), allSteps[i])));
        }
        Node[] shares = Node.join(
                Derivatives.gradient(weighted, wide),
                Gather.range(totalAdjoint, 0, node.input(wide.length).shape()));
        Node carried = CoupledRecurrence.of(links, adjoint, true);
        Node[] actual = new Node[free.length];
        for (int i = 0; i < actual.length; i++) {
            actual[i] = i < width ? CoupledRecurrence.series(node, i, false) : node.input(i - width);
        }
        return Dependents.substitute(
                Dependents.substitute(shares, new Node[] {totalAdjoint}, new Node[] {carried}), free, actual);
    }
}
