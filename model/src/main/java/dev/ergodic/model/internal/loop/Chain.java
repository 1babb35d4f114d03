package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.IntList;
import dev.ergodic.model.internal.expr.JointRule;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Shortcut;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Many scalar operations as one node, which runs them from a {@link Tape}. Its inputs are the values that they read,
 * and its elements are the results that others read.
 */
final class Chain extends JointRule {
    /** The operations on the tape, in its order. */
    private final List<Node> members = new ArrayList<>();

    private final Node[] sources;
    private final Node[] results;
    private final Tape.Writer writer = new Tape.Writer();
    /** For each value that is read: its register, its input, and its index there. */
    private final int[] loads;

    private final int[] stores;
    private final Tape tape;
    private final double[] constants;
    private @Nullable Reverse reverse;

    /** Takes the scalar work of one layer, each step after its inputs, and those steps that others read. */
    Chain(List<Step> steps, List<Step> exported) {
        Map<Node, Integer> inputs = new LinkedHashMap<>();
        IntList reads = new IntList();
        for (Step step : steps) {
            Node node = step.node;
            if (node.operation() instanceof Gather gather) {
                step.register = load(node.input(0), gather.indices()[0], inputs, reads);
                continue;
            }
            int[] arguments = new int[node.arity()];
            for (int i = 0; i < node.arity(); i++) {
                Step input = step.inputs[i];
                arguments[i] = input == null
                        ? writer.constant(node.input(i).values()[0])
                        : input.layer == step.layer ? input.register : load(input.node, 0, inputs, reads);
            }
            int fresh = writer.count();
            step.register = writer.step(node, arguments);
            if (step.register == fresh) {
                members.add(node);
            }
        }
        sources = inputs.keySet().toArray(new Node[0]);
        loads = reads.drain();
        results = new Node[exported.size()];
        stores = new int[results.length];
        for (int i = 0; i < stores.length; i++) {
            results[i] = exported.get(i).node;
            stores[i] = exported.get(i).register;
        }
        tape = writer.cut();
        constants = writer.registers();
    }

    private int load(Node source, int index, Map<Node, Integer> inputs, IntList reads) {
        Integer known = inputs.putIfAbsent(source, inputs.size());
        int input = known == null ? inputs.size() - 1 : known;
        int fresh = writer.count();
        int register = writer.load(input, index);
        if (register == fresh) {
            reads.add(register);
            reads.add(input);
            reads.add(index);
        }
        return register;
    }

    boolean branches() {
        return Dependents.branches(members);
    }

    /** Returns the nodes whose values are the inputs. */
    Node[] sources() {
        return sources.clone();
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.vector(results.length);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Forward(in, out);
    }

    @Override
    protected synchronized Node[] adjoints(Node node, Node adjoint) {
        reverse = reverse != null ? reverse : new Reverse();
        Node all = Node.of(reverse, Node.join(node.inputs(), adjoint, node));
        Node[] shares = new Node[sources.length];
        for (int i = 0; i < shares.length; i++) {
            shares[i] = Gather.range(all, reverse.offsets[i], sources[i].shape());
        }
        return shares;
    }

    private final class Forward extends Instruction {
        private double[] registers = constants.clone();

        Forward(double[][] in, double[] out) {
            super(Chain.this, in, out);
        }

        @Override
        public void run() {
            for (int i = 0; i < loads.length; i += 3) {
                registers[loads[i]] = in[loads[i + 1]][loads[i + 2]];
            }
            tape.run(registers);
            for (int i = 0; i < stores.length; i++) {
                out[i] = registers[stores[i]];
            }
        }
    }

    /** From the chain's inputs, its adjoint and the chain itself, the adjoints of its inputs, end to end. */
    private final class Reverse extends Shortcut {
        private final int[] offsets = new int[sources.length + 1];
        /** For each argument of each step, last step first: the registers of the result, the argument and the slope. */
        private final int[] edges;

        private final Tape slopes;
        private final double[] allConstants;

        Reverse() {
            for (int i = 0; i < sources.length; i++) {
                offsets[i + 1] = offsets[i] + sources[i].size();
            }
            IntList list = new IntList();
            for (int m = members.size() - 1; m >= 0; m--) {
                Node member = alone(members.get(m));
                int at = m * Tape.STEP;
                for (int i = 0; i < member.arity(); i++) {
                    Node slope =
                            member.input(i).isConstant() ? null : ((Pointwise) member.operation()).partial(member, i);
                    if (slope != null) {
                        list.add(tape.code[at + 1]);
                        list.add(tape.code[at + 2 + i]);
                        list.add(write(slope, member, at));
                    }
                }
            }
            edges = list.drain();
            slopes = writer.cut();
            allConstants = writer.registers();
        }

        /** Returns the operation on placeholders, so that its slopes can refer to nothing further back. */
        private Node alone(Node member) {
            Node[] arguments = new Node[member.arity()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = member.input(i).isConstant() ? member.input(i) : Node.variable(Shape.SCALAR);
            }
            return member.with(arguments);
        }

        /** Returns the register of a formula in the result and the arguments of the step at a place on the tape. */
        private int write(Node formula, Node member, int at) {
            if (formula.equals(member)) {
                return tape.code[at + 1];
            }
            for (int i = 0; i < member.arity(); i++) {
                if (formula.equals(member.input(i))) {
                    return tape.code[at + 2 + i];
                }
            }
            if (formula.isConstant()) {
                return writer.constant(formula.values()[0]);
            }
            int[] arguments = new int[formula.arity()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = write(formula.input(i), member, at);
            }
            return writer.step(formula, arguments);
        }

        @Override
        protected Node definition(Node[] inputs) {
            Node[] free = Dependents.placeholders(sources);
            Node[] outputs = Dependents.substitute(results, sources, free);
            Node weighted = Algebra.sum(Algebra.times(Concat.vector(outputs), inputs[sources.length]));
            return Concat.vector(Dependents.substitute(Derivatives.gradient(weighted, free), free, inputs));
        }

        @Override
        public Shape shape(Node[] inputs) {
            return Shape.vector(offsets[sources.length]);
        }

        @Override
        public int partner(Node node) {
            return node.arity() - 1;
        }

        @Override
        public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
            Forward forward = (Forward) Objects.requireNonNull(producers[in.length - 1]);
            if (forward.registers.length < allConstants.length) {
                forward.registers = allConstants.clone();
            }
            double[] adjoints = new double[constants.length];
            return new Instruction(this, in, out) {
                @Override
                public void run() {
                    sweep(forward.registers, in[sources.length], adjoints, out);
                }
            };
        }

        private void sweep(double[] registers, double[] seeds, double[] adjoints, double[] out) {
            slopes.run(registers);
            Arrays.fill(adjoints, 0);
            for (int i = 0; i < stores.length; i++) {
                adjoints[stores[i]] += seeds[i];
            }
            for (int i = 0; i < edges.length; i += 3) {
                double adjoint = adjoints[edges[i]];
                // A branch that was not taken may have a NaN slope.
                if (adjoint != 0) {
                    adjoints[edges[i + 1]] += adjoint * registers[edges[i + 2]];
                }
            }
            Arrays.fill(out, 0);
            for (int i = 0; i < loads.length; i += 3) {
                out[offsets[loads[i + 1]] + loads[i + 2]] += adjoints[loads[i]];
            }
        }
    }
}
