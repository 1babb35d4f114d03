package dev.ergodic.model.internal.exec;

import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Sums;
import dev.ergodic.model.internal.loop.Elements;
import dev.ergodic.model.internal.loop.ScalarRuns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A graph laid out as steps in order. It is immutable and shared; each thread runs it in a {@link Frame} of its own. */
public final class Program {
    private static final int WORTH_SHARING = 64;
    private static final int KEPT = Integer.MAX_VALUE;

    private final Node[] nodes;
    private final int[][] operands;
    private final int[] variables;
    private final int[] outputs;
    /** For each slot, the slot whose array it takes over, or its own number. */
    private final int[] donors;

    private final ScalarRuns scalars;

    /** Compiles the computation of {@code results} from {@code inputs}, which must list every variable that they use. */
    public Program(Node[] inputs, Node... results) {
        this(Arrays.asList(inputs), Blocking.apply(Fusion.apply(Graphs.merge(Elements.ofSmallArrays(results)))));
    }

    /** Lays out the roots as they are. */
    Program(List<Node> variableList, Node[] roots) {
        Node[] inputs = variableList.toArray(new Node[0]);
        nodes = ScalarRuns.cluster(Graphs.order(Node.join(inputs, roots)));
        Map<Node, Integer> slots = HashMap.newHashMap(nodes.length);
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
        donors = shareArrays();
        scalars = new ScalarRuns(nodes, operands, outputs);
    }

    /** Hands each array on once its last reader has run, which keeps the working set in the fastest cache. */
    private int[] shareArrays() {
        int[] lastUse = new int[nodes.length];
        for (int slot = 0; slot < nodes.length; slot++) {
            boolean passing = nodes[slot].operation().keepsNoArrays();
            lastUse[slot] = passing && nodes[slot].size() >= WORTH_SHARING ? slot : KEPT;
            for (int operand : operands[slot]) {
                lastUse[operand] = passing ? Math.max(lastUse[operand], slot) : KEPT;
            }
        }
        for (int output : outputs) {
            lastUse[output] = KEPT;
        }
        int[] result = new int[nodes.length];
        List<Integer> free = new ArrayList<>();
        for (int slot = 0; slot < nodes.length; slot++) {
            result[slot] = lastUse[slot] == KEPT ? slot : takeFree(free, slot);
            for (int operand : operands[slot]) {
                if (lastUse[operand] == slot) {
                    lastUse[operand] = KEPT;
                    free.add(operand);
                }
            }
        }
        return result;
    }

    private int takeFree(List<Integer> free, int slot) {
        for (int i = free.size() - 1; i >= 0; i--) {
            if (nodes[free.get(i)].size() == nodes[slot].size()) {
                return free.remove(/* index */ i);
            }
        }
        return slot;
    }

    private static int[] slotsOf(Node[] nodes, Map<Node, Integer> slots) {
        int[] result = new int[nodes.length];
        for (int i = 0; i < result.length; i++) {
            result[i] = slots.getOrDefault(nodes[i], -1);
        }
        return result;
    }

    /** Allocates the arrays of one evaluator. Constants are shared. */
    public Frame newFrame() {
        return newFrame(new double[0][], new Sums());
    }

    /** Like {@link #newFrame()}, but reads its first inputs from the given arrays. */
    Frame newFrame(double[][] given, Sums sums) {
        double[][] values = new double[nodes.length][];
        Instruction[] bySlot = new Instruction[nodes.length];
        List<Instruction> steps = new ArrayList<>();
        double[] registers = scalars.newRegisters();
        for (int slot = 0; slot < nodes.length; slot++) {
            Node node = nodes[slot];
            if (slot < given.length) {
                values[slot] = given[slot];
            } else if (donors[slot] != slot) {
                values[slot] = values[donors[slot]];
            } else {
                values[slot] = node.isConstant() ? node.values() : new double[node.size()];
            }
            Instruction run = scalars.bind(slot, values, registers);
            if (run != null) {
                steps.add(run);
            } else if (node.arity() > 0 && !ScalarRuns.covers(node)) {
                Instruction[] producers = new Instruction[node.arity()];
                for (int i = 0; i < producers.length; i++) {
                    producers[i] = bySlot[operands[slot][i]];
                }
                bySlot[slot] = node.operation().bind(node, pick(values, operands[slot]), values[slot], producers);
                if (bySlot[slot] instanceof Sums.Step step) {
                    step.share(sums);
                }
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
