package dev.ergodic.model.internal.loop;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Algebra;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import org.hipparchus.ode.OrdinaryDifferentialEquation;

/**
 * An ODE together with the derivatives of its state by its initial state and its parameters. The extended state is the
 * state itself, and then for each of its elements a row of those derivatives.
 */
final class Sensitivities {
    /** The expressions from outside that the derivative reads. */
    final Node[] parameters;

    final int states;
    /** The length of a row of derivatives. */
    final int width;

    private final Program program;

    Sensitivities(int states, BinaryOperator<Node> derivative) {
        this.states = states;
        Node[] state = Dependents.placeholders(states, Shape.SCALAR);
        Node[] arguments = Node.join(state, Node.variable(Shape.SCALAR));
        Node whole = derivative.apply(arguments[states], Concat.vector(state));
        Require.that(
                whole.size() == states,
                "the state of an ODE has %d elements, but its derivative is %s",
                states,
                whole.shape());
        Node[] rates = Elements.of(whole, arguments);
        if (rates == null) {
            rates = new Node[states];
            Arrays.setAll(rates, i -> Gather.range(whole, i, Shape.SCALAR));
        }
        rates = Graphs.merge(rates);
        Node[] captured = new Dependents(arguments, rates).captured.toArray(new Node[0]);
        Node[] slots = Dependents.placeholders(captured);
        rates = Dependents.substitute(rates, captured, slots);
        parameters = captured;
        for (int i = 0; Dependents.branches(Graphs.order(rates)) && i < captured.length; i++) {
            parameters[i] = Dependents.underBranch(captured[i]);
        }
        Node[] variables = Node.join(state, slots);
        width = Arrays.stream(variables).mapToInt(Node::size).sum();
        Node extended = Node.variable(Shape.vector(states + states * width));
        Node[] rows = new Node[states];
        Arrays.setAll(rows, i -> Gather.range(extended, states + i * width, Shape.vector(width)));
        Node[] ofRows = new Node[states];
        for (int i = 0; i < states; i++) {
            ofRows[i] = rateOfRow(Derivatives.gradient(rates[i], variables), rows);
        }
        Node[] current = new Node[states];
        Arrays.setAll(current, i -> Gather.range(extended, i, Shape.SCALAR));
        Node all = Dependents.substitute(new Node[] {Concat.vector(Node.join(rates, ofRows))}, state, current)[0];
        Node[] inputs = Node.join(new Node[] {extended, arguments[states]}, slots);
        Node[] elements = Elements.of(all, inputs);
        program = new Program(inputs, elements == null ? all : Concat.vector(elements));
    }

    /** Takes the slopes of one state's rate by the states and then by the parameters, and applies the chain rule. */
    private Node rateOfRow(Node[] slopes, Node[] rows) {
        Node[] direct = slopes.clone();
        Arrays.fill(direct, 0, states, Node.ZERO);
        Node rate = Concat.vector(direct);
        for (int j = 0; j < states; j++) {
            rate = slopes[j].is(0) ? rate : Algebra.plus(rate, Algebra.times(slopes[j], rows[j]));
        }
        return rate;
    }

    /** One thread's evaluation of the extended system. */
    final class Equation implements OrdinaryDifferentialEquation {
        private final Frame frame = program.newFrame();

        /** Takes the initial state and then the parameters, and returns the extended initial state. */
        double[] start(double[][] arguments) {
            for (int i = 0; i < parameters.length; i++) {
                System.arraycopy(arguments[1 + i], 0, frame.input(2 + i), 0, arguments[1 + i].length);
            }
            double[] extended = Arrays.copyOf(arguments[0], getDimension());
            for (int i = 0; i < states; i++) {
                extended[states + i * width + i] = 1;
            }
            return extended;
        }

        @Override
        public int getDimension() {
            return states + states * width;
        }

        @Override
        public double[] computeDerivatives(double time, double[] extended) {
            double[] rates = new double[extended.length];
            derivatives(time, extended, rates);
            return rates;
        }

        void derivatives(double time, double[] extended, double[] rates) {
            Vectors.copy(extended, frame.input(0));
            frame.input(1)[0] = time;
            frame.run();
            Vectors.copy(frame.output(0), rates);
        }
    }
}
