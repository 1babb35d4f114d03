package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Expr;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Extreme;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Shortcut;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The log likelihood of a hidden Markov model, followed by its derivatives by all inputs, end to end. The inputs are
 * the initial probabilities, the transition matrix, and for each state its log emission density at every time.
 */
public final class ForwardBackward extends Shortcut {
    /** The inputs are the same, and then this operation's node. Its derivatives are read from there. */
    private static final Operation VALUE = new Value();

    private ForwardBackward() {}

    public static Node logLikelihood(Node[] inputs) {
        return Node.of(VALUE, Dependents.join(inputs, Node.of(new ForwardBackward(), inputs)));
    }

    /** Returns for each state a row with its probability at every time, which is a derivative of the log likelihood. */
    public static Node probabilities(Node[] inputs) {
        int states = inputs[0].size();
        return Gather.range(
                Node.of(new ForwardBackward(), inputs),
                1 + states + states * states,
                Shape.matrix(states, inputs[2].size()));
    }

    @Override
    public Shape shape(Node[] inputs) {
        int size = 1;
        for (Node input : inputs) {
            size = Math.addExact(size, input.size());
        }
        return Shape.vector(size);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new MarkovPasses(this, in, out);
    }

    /** The forward algorithm as a scan. Its state is the predicted probabilities and then the log likelihood so far. */
    @Override
    protected Node definition(Node[] inputs) {
        Node[] free = Dependents.placeholders(inputs);
        int states = free[0].size();
        int times = free[2].size();
        Mat transposed = ((Mat) Expr.of(free[1])).transpose();
        Mat emissions = (Mat) Expr.of(Concat.of(Shape.matrix(states, times), Arrays.copyOfRange(free, 2, free.length)));
        Vec shifts = (Vec) Expr.of(Extreme.shift(emissions.transpose().node(), states, Shape.vector(times)));
        Mat weights = emissions.transpose().minus(shifts.asColumns(states)).exp();
        Mat path = Recurrence.scan(Vec.concat(Expr.of(free[0]), shifts.sum()), weights, (state, weight) -> {
            Vec joint = state.slice(0, states).times(weight);
            Real total = joint.sum();
            return Vec.concat(
                    transposed.times(joint.div(total)), state.get(states).plus(total.log()));
        });
        Node value = path.get(times, states).node();
        Node[] parts = Dependents.join(new Node[] {value}, Derivatives.gradient(value, free));
        return Concat.vector(Dependents.substitute(parts, free, inputs));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ForwardBackward;
    }

    @Override
    public int hashCode() {
        return 1;
    }

    private static final class Value extends Operation {
        @Override
        public Shape shape(Node[] inputs) {
            return Shape.SCALAR;
        }

        @Override
        public void evaluate(double[][] in, double[] out) {
            out[0] = in[in.length - 1][0];
        }

        @Override
        public @Nullable Node adjoint(Node node, int input, Node adjoint) {
            int last = node.arity() - 1;
            int offset = 1;
            for (int i = 0; i < input; i++) {
                offset += node.input(i).size();
            }
            return input == last
                    ? null
                    : Algebra.times(
                            adjoint,
                            Gather.range(
                                    node.input(last), offset, node.input(input).shape()));
        }
    }
}
