package dev.ergodic.model.internal.exec;

import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Node;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;

/** A graph laid out as steps in order. It is immutable and shared; each thread runs it in a {@link Frame} of its own. */
public final class Program {
    private final Node[] nodes;
    private final int[][] operands;
    private final int[] variables;
    private final int[] outputs;

    /** Compiles the computation of {@code results} from {@code inputs}, which must list every variable that they use. */
    public Program(Node[] inputs, Node... results) {
        Node[] roots = Fusion.apply(Graphs.merge(results));
        Node[] all = Arrays.copyOf(inputs, inputs.length + roots.length);
        System.arraycopy(roots, 0, all, inputs.length, roots.length);
        nodes = Graphs.order(all).toArray(new Node[0]);
        IdentityHashMap<Node, Integer> slots = new IdentityHashMap<>(nodes.length);
        operands = new int[nodes.length][];
        for (int slot = 0; slot < nodes.length; slot++) {
            Node node = nodes[slot];
            if (node.arity() == 0 && !node.isConstant() && slot >= inputs.length) {
                throw new IllegalArgumentException("an expression uses a parameter of another model");
            }
            slots.put(node, slot);
            operands[slot] = new int[node.arity()];
            for (int i = 0; i < node.arity(); i++) {
                operands[slot][i] = slots.getOrDefault(node.input(i), -1);
            }
        }
        variables = slotsOf(inputs, slots);
        outputs = slotsOf(roots, slots);
    }

    private static int[] slotsOf(Node[] nodes, IdentityHashMap<Node, Integer> slots) {
        int[] result = new int[nodes.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = slots.getOrDefault(nodes[i], -1);
        }
        return result;
    }

    /** Allocates the arrays of one evaluator. Constants are shared. */
    public Frame newFrame() {
        double[][] values = new double[nodes.length][];
        Instruction[] bySlot = new Instruction[nodes.length];
        List<Instruction> steps = new ArrayList<>();
        for (int slot = 0; slot < nodes.length; slot++) {
            Node node = nodes[slot];
            values[slot] = node.isConstant() ? node.values() : new double[node.size()];
            if (node.arity() > 0) {
                Instruction[] producers = new Instruction[node.arity()];
                for (int i = 0; i < producers.length; i++) {
                    producers[i] = bySlot[operands[slot][i]];
                }
                bySlot[slot] = node.operation().bind(node, pick(values, operands[slot]), values[slot], producers);
                steps.add(bySlot[slot]);
            }
        }
        return new Frame(steps.toArray(new Instruction[0]), pick(values, variables), pick(values, outputs));
    }

    private static double[][] pick(double[][] values, int[] slots) {
        double[][] picked = new double[slots.length][];
        for (int i = 0; i < slots.length; i++) {
            picked[i] = values[slots[i]];
        }
        return picked;
    }
}
