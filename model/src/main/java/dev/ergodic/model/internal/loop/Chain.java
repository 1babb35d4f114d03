package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.JointRule;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Pointwise;
import dev.ergodic.model.internal.expr.Shortcut;
import dev.ergodic.model.internal.rewrite.Derivatives;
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
    private final List<Node> members;
    private final Node[] sources;
    private final Node[] results;
    private final Tape.Writer writer;
    /** For each value that is read: its register, its input, and its index there. */
    private final int[] loads;

    private final int[] stores;
    private final Tape tape;
    private final double[] constants;
    private @Nullable Reverse reverse;

    /** Takes scalar nodes, each after its inputs, that are {@link Pointwise} or a {@link Gather} of one element. */
    Chain(List<Node> members, Node[] results) {
        this.members = members;
        this.results = results;
        writer = new Tape.Writer(members.size());
        Map<Node, Integer> inputs = new LinkedHashMap<>();
        IntList reads = new IntList();
        for (Node member : members) {
            if (member.operation() instanceof Gather gather) {
                load(member, member.input(0), gather.indices()[0], inputs, reads);
                continue;
            }
            for (int i = 0; i < member.arity(); i++) {
                if (!writer.knows(member.input(i))) {
                    load(member.input(i), member.input(i), 0, inputs, reads);
                }
            }
            writer.write(member);
        }
        sources = inputs.keySet().toArray(new Node[0]);
        loads = reads.drain();
        stores = new int[results.length];
        for (int i = 0; i < stores.length; i++) {
            stores[i] = writer.write(results[i]);
        }
        tape = writer.cut();
        constants = writer.registers();
    }

    private void load(Node value, Node source, int index, Map<Node, Integer> inputs, IntList reads) {
        reads.add(writer.declare(value));
        Integer known = inputs.putIfAbsent(source, inputs.size());
        reads.add(known == null ? inputs.size() - 1 : known);
        reads.add(index);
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
        Node[] inputs = new Node[sources.length];
        Arrays.setAll(inputs, node::input);
        Node all = Node.of(reverse, Dependents.join(inputs, adjoint, node));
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
                Node member = members.get(m);
                for (int i = 0; member.operation() instanceof Pointwise step && i < member.arity(); i++) {
                    Node slope = member.input(i).isConstant() ? null : step.partial(member, i);
                    if (slope != null) {
                        list.add(writer.write(member));
                        list.add(writer.write(member.input(i)));
                        list.add(writer.write(slope));
                    }
                }
            }
            edges = list.drain();
            slopes = writer.cut();
            allConstants = writer.registers();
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
