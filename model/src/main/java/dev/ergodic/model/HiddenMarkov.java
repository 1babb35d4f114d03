package dev.ergodic.model;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.loop.ForwardBackward;
import java.util.Arrays;
import java.util.function.IntFunction;

/**
 * A Markov chain of hidden states, which are summed out by the forward algorithm.
 *
 * <p>Row i of the transition matrix holds the probabilities of moving from state i. Probabilities that are negative or
 * do not sum to one are refused if they are data, and otherwise make the log likelihood NaN.
 */
public final class HiddenMarkov {
    private final Vec initial;
    private final Mat transition;

    private HiddenMarkov(Vec initial, Mat transition) {
        this.initial = initial;
        this.transition = transition;
    }

    /** Returns the chain whose state at the first observation has the probabilities {@code initial}. */
    public static HiddenMarkov of(Vec initial, Mat transition) {
        int states = initial.length();
        Require.that(
                states > 0 && transition.shape().equals(Shape.matrix(states, states)),
                "a hidden Markov model has %d initial probabilities, but its transitions are %s",
                states,
                transition.shape());
        checkProbabilities("the initial probabilities", initial);
        for (int i = 0; i < states; i++) {
            checkProbabilities("the transition probabilities in row " + i, transition.row(i));
        }
        return new HiddenMarkov(initial, transition);
    }

    private static void checkProbabilities(String name, Vec row) {
        if (row.node().isConstant()) {
            Require.that(
                    row.min().node().values()[0] >= 0
                            && Math.abs(row.sum().node().values()[0] - 1) <= 1e-6,
                    "%s must not be negative and must sum to 1, but are %s",
                    name,
                    Arrays.toString(row.node().values()));
        }
    }

    /**
     * Returns the log likelihood of one sequence, for {@link ModelBuilder#factor}.
     *
     * @param logEmissions gives for a state the vector of the log densities of all observations in that state
     */
    public Real logLikelihood(IntFunction<? extends Expr> logEmissions) {
        Node[] inputs = inputs(logEmissions);
        return inputs[2].size() == 0 ? Real.of(0) : new Real(ForwardBackward.logLikelihood(inputs));
    }

    /** Returns the probability of each state (a column) at each time (a row), given the whole sequence. */
    public Mat stateProbabilities(IntFunction<? extends Expr> logEmissions) {
        Node[] inputs = inputs(logEmissions);
        return inputs[2].size() == 0
                ? Vec.concat().reshape(0, initial.length())
                : new Mat(ForwardBackward.probabilities(inputs)).transpose();
    }

    private Node[] inputs(IntFunction<? extends Expr> logEmissions) {
        Node[] inputs = new Node[2 + initial.length()];
        inputs[0] = initial.node();
        inputs[1] = transition.node();
        for (int state = 0; state < initial.length(); state++) {
            inputs[2 + state] = logEmissions.apply(state).node();
            Shape shape = inputs[2 + state].shape();
            Require.that(
                    shape.rank() == 1 && shape.equals(inputs[2].shape()),
                    "each hidden state needs a vector with a log density for every observation, but state 0 has %s and state %d has %s",
                    inputs[2].shape(),
                    state,
                    shape);
        }
        return inputs;
    }
}
