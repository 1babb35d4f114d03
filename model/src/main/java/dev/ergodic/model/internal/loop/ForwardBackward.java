package dev.ergodic.model.internal.loop;

import dev.ergodic.model.Expr;
import dev.ergodic.model.Mat;
import dev.ergodic.model.Real;
import dev.ergodic.model.Recurrence;
import dev.ergodic.model.Shape;
import dev.ergodic.model.Vec;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Extreme;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.LeadingValue;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Shortcut;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The log likelihood of a hidden Markov model, followed by its derivatives by all inputs, end to end. The inputs are
 * the initial probabilities, the transition matrix, and for each state its log emission density of every symbol.
 * A symbol stands for the times whose observations are alike; at first each time has its own.
 */
public final class ForwardBackward extends Shortcut {
    /** The symbol at each time. */
    private final int[] symbols;

    private ForwardBackward(int[] symbols) {
        this.symbols = symbols;
    }

    private static int[] everyTime(Node[] inputs) {
        int[] symbols = new int[inputs[2].size()];
        for (int t = 0; t < symbols.length; t++) {
            symbols[t] = t;
        }
        return symbols;
    }

    public static Node logLikelihood(Node[] inputs) {
        return logLikelihood(inputs, everyTime(inputs));
    }

    /** Returns the log likelihood of a sequence of symbols, which are numbered in the order that they first occur. */
    public static Node logLikelihood(Node[] inputs, int[] symbols) {
        return LeadingValue.of(new ForwardBackward(symbols), inputs);
    }

    /** Returns whether {@code node} is a log likelihood in which each time has its own symbol. */
    public static boolean isUnfolded(Node node) {
        return node.operation() instanceof LeadingValue
                && node.input(node.arity() - 1).operation() instanceof ForwardBackward kernel
                && kernel.symbols.length == node.input(2).size();
    }

    /** Returns for each state a row with its probability at every time, which is a derivative of the log likelihood. */
    public static Node probabilities(Node[] inputs) {
        int states = inputs[0].size();
        return Gather.range(
                Node.of(new ForwardBackward(everyTime(inputs)), inputs),
                1 + states + states * states,
                Shape.matrix(states, inputs[2].size()));
    }

    @Override
    public Shape shape(Node[] inputs) {
        return LeadingValue.withDerivatives(inputs);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new MarkovPasses(this, in, out, symbols);
    }

    /** The forward algorithm as a scan. Its state is the predicted probabilities and then the log likelihood so far. */
    @Override
    protected Node definition(Node[] inputs) {
        Node[] free = Dependents.placeholders(inputs);
        int states = free[0].size();
        int times = symbols.length;
        Node[] byTime = new Node[states];
        for (int j = 0; j < states; j++) {
            byTime[j] = Gather.of(free[2 + j], symbols, Shape.vector(times));
        }
        Mat transposed = ((Mat) Expr.of(free[1])).transpose();
        Mat emissions = (Mat) Expr.of(Concat.of(Shape.matrix(states, times), byTime));
        Vec shifts = (Vec) Expr.of(Extreme.shift(emissions.transpose().node(), states, Shape.vector(times)));
        Mat weights = emissions.transpose().minus(shifts.asColumns(states)).exp();
        Mat path = Recurrence.scan(Vec.concat(Expr.of(free[0]), shifts.sum()), weights, (state, weight) -> {
            Vec joint = state.slice(0, states).times(weight);
            Real total = joint.sum();
            return Vec.concat(
                    transposed.times(joint.div(total)), state.get(states).plus(total.log()));
        });
        Node value = path.get(times, states).node();
        Node[] parts = Node.join(new Node[] {value}, Derivatives.gradient(value, free));
        return Concat.vector(Dependents.substitute(parts, free, inputs));
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ForwardBackward that && Arrays.equals(symbols, that.symbols);
    }

    @Override
    public int hashCode() {
        return symbols.length;
    }
}
