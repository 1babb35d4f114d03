package dev.ergodic.model.internal.loop;

import dev.ergodic.model.internal.expr.Arithmetic;
import dev.ergodic.model.internal.expr.Combination;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Pointwise;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The scalar steps of a program, on a few {@link Tape}s that share their registers. A step on a tape costs a fraction of
 * one that is called on arrays of its own, and only the values that other steps read ever reach an array. A tape
 * that has been busy is turned into bytecode.
 */
public final class ScalarRuns {
    /** So many steps on a tape take a few times as long as it takes to generate its classes and have them compiled. */
    private static final int BUSY = 20_000_000;
    /** The code of a longer tape would not stay in the processor's cache. */
    private static final int LONGEST_GENERATED = 2000;

    /** For the last slot of each run of scalar steps, the tape of the run. */
    private final @Nullable Tape[] tapes;

    private final double[] constants;
    private final Map<Integer, TapeCode.Body[]> generated = new HashMap<>();

    /** Takes the node in each slot of a program, the slots of its inputs, and the slots of the results. */
    public ScalarRuns(Node[] nodes, int[][] operands, int[] outputs) {
        boolean[] covered = new boolean[nodes.length + 1];
        boolean[] needsArray = new boolean[nodes.length];
        for (int slot = 0; slot < nodes.length; slot++) {
            covered[slot] = covers(nodes[slot]);
            for (int operand : operands[slot]) {
                needsArray[operand] |= !covered[slot];
            }
        }
        for (int output : outputs) {
            needsArray[output] = true;
        }
        tapes = new Tape[nodes.length];
        Tape.Writer writer = new Tape.Writer();
        int[] registers = new int[nodes.length];
        for (int slot = 0; slot < nodes.length; slot++) {
            if (!covered[slot]) {
                continue;
            }
            Node node = nodes[slot];
            int[] arguments = new int[node.arity()];
            for (int i = 0; i < arguments.length; i++) {
                int from = operands[slot][i];
                if (nodes[from].isConstant()) {
                    arguments[i] = writer.constant(nodes[from].values()[0]);
                } else if (covered[from] && nodes[from].isScalar()) {
                    arguments[i] = registers[from];
                } else {
                    arguments[i] = writer.read(from, node.operation() instanceof Gather at ? at.indices()[0] : 0);
                }
            }
            if (node.isScalar()) {
                registers[slot] = compute(node, arguments, writer);
                arguments = needsArray[slot] ? new int[] {registers[slot]} : new int[0];
            }
            for (int i = 0; i < arguments.length; i++) {
                writer.write(arguments[i], slot, i);
            }
            tapes[slot] = covered[slot + 1] ? null : writer.cut();
        }
        constants = writer.registers();
    }

    private static int compute(Node node, int[] arguments, Tape.Writer writer) {
        if (node.operation() instanceof Pointwise) {
            return writer.step(node, arguments);
        }
        if (!(node.operation() instanceof Combination combination)) {
            return arguments[0];
        }
        int sum = writer.constant(combination.offset());
        for (int i = 0; i < arguments.length; i++) {
            sum = writer.step(Arithmetic.MULTIPLY_ADD, writer.constant(combination.weight(i)), arguments[i], sum);
        }
        return sum;
    }

    /** Returns whether a node is computed on a tape. */
    public static boolean covers(Node node) {
        Operation operation = node.operation();
        if (operation instanceof Concat) {
            for (int i = 0; i < node.arity(); i++) {
                if (node.input(i).size() != 1) {
                    return false;
                }
            }
            return true;
        }
        return node.isScalar()
                && (operation instanceof Pointwise || operation instanceof Combination || operation instanceof Gather);
    }

    /**
     * Reorders nodes, each of which follows its inputs, so that the scalar steps come in few runs. Within a run they go
     * by their depth, so that neighbours seldom wait for each other.
     */
    public static Node[] cluster(List<Node> order) {
        Map<Node, Place> places = HashMap.newHashMap(order.size());
        Place[] sorted = new Place[order.size()];
        for (int k = 0; k < sorted.length; k++) {
            Node node = order.get(k);
            Place latest = Place.START;
            for (int i = 0; i < node.arity(); i++) {
                Place input = places.getOrDefault(node.input(i), latest);
                latest = input.compareTo(latest) > 0 ? input : latest;
            }
            boolean scalar = covers(node);
            sorted[k] = (latest.layer % 2 == 1) == scalar
                    ? new Place(node, latest.layer, scalar ? latest.depth + 1 : 0)
                    : new Place(node, latest.layer + 1, 0);
            places.put(node, sorted[k]);
        }
        Arrays.sort(sorted);
        Node[] nodes = new Node[sorted.length];
        for (int k = 0; k < nodes.length; k++) {
            nodes[k] = sorted[k].node;
        }
        return nodes;
    }

    /** Odd layers hold scalar steps and even layers the rest. */
    private record Place(Node node, int layer, int depth) implements Comparable<Place> {
        static final Place START = new Place(Node.ZERO, 0, 0);

        @Override
        public int compareTo(Place other) {
            return layer == other.layer ? depth - other.depth : layer - other.layer;
        }
    }

    /** Returns the registers for one evaluator. */
    public double[] newRegisters() {
        return constants.clone();
    }

    /** Returns the step for the run that ends at a slot, if one does. It works on the arrays of all slots. */
    public @Nullable Instruction bind(int slot, double[][] arrays, double[] registers) {
        Tape tape = tapes[slot];
        return tape == null ? null : new Run(slot, tape, arrays, registers);
    }

    private synchronized TapeCode.Body[] generated(int slot, Tape tape) {
        return generated.computeIfAbsent(slot, _ -> {
            BitSet readLater = new BitSet();
            for (int later = slot + 1; later < tapes.length; later++) {
                Tape reader = tapes[later];
                if (reader != null) {
                    reader.markReads(0, reader.length(), readLater);
                }
            }
            return RunCode.generate(tape, readLater);
        });
    }

    private final class Run extends Instruction {
        private final int slot;
        private final Tape tape;
        private long stepsDone;
        private TapeCode.Body @Nullable [] parts;

        Run(int slot, Tape tape, double[][] arrays, double[] registers) {
            super(Arithmetic.MULTIPLY_ADD, arrays, registers);
            this.slot = slot;
            this.tape = tape;
        }

        @Override
        public void run() {
            if (parts != null) {
                for (TapeCode.Body part : parts) {
                    part.run(in, out, tape.functions);
                }
                return;
            }
            tape.run(out, in);
            stepsDone += tape.length();
            if (stepsDone > BUSY && tape.length() <= LONGEST_GENERATED) {
                parts = generated(slot, tape);
            }
        }
    }
}
