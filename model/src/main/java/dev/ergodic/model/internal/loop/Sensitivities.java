package dev.ergodic.model.internal.loop;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import dev.ergodic.model.internal.expr.Concat;
import dev.ergodic.model.internal.expr.Gather;
import dev.ergodic.model.internal.expr.Graphs;
import dev.ergodic.model.internal.expr.Matrices;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.rewrite.Derivatives;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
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
    /** For each block of the Jacobian that is not zero, its row and its first column. */
    private final int[] blocks;

    Sensitivities(int states, BinaryOperator<Node> derivative) {
        this.states = states;
        Node[] state = Dependents.placeholders(states, Shape.SCALAR);
        Node[] arguments = Dependents.join(state, Node.variable(Shape.SCALAR));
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
        Node[] variables = Dependents.join(state, slots);
        List<Node> outputs = new ArrayList<>(Arrays.asList(rates));
        IntList places = new IntList();
        int column = 0;
        for (int row = 0; row < states; row++) {
            Node[] slopes = Derivatives.gradient(rates[row], variables);
            column = 0;
            for (Node slope : slopes) {
                if (!slope.is(0)) {
                    outputs.add(slope);
                    places.add(row);
                    places.add(column);
                }
                column += slope.size();
            }
        }
        width = column;
        blocks = places.drain();
        program = new Program(Dependents.join(variables, arguments[states]), outputs.toArray(new Node[0]));
    }

    /** One thread's evaluation of the extended system. */
    final class Equation implements OrdinaryDifferentialEquation {
        private final Frame frame = program.newFrame();

        /** Takes the initial state and then the parameters, and returns the extended initial state. */
        double[] start(double[][] arguments) {
            for (int i = 0; i < parameters.length; i++) {
                System.arraycopy(arguments[1 + i], 0, frame.input(states + i), 0, arguments[1 + i].length);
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
            frame.load(0, states, extended);
            frame.input(states + parameters.length)[0] = time;
            frame.run();
            double[] rates = new double[extended.length];
            for (int i = 0; i < states; i++) {
                rates[i] = frame.output(i)[0];
            }
            for (int block = 0; 2 * block < blocks.length; block++) {
                double[] slopes = frame.output(states + block);
                int row = states + blocks[2 * block] * width;
                int column = blocks[2 * block + 1];
                if (column < states) {
                    Matrices.addScaled(rates, row, slopes[0], extended, states + column * width, width);
                } else {
                    Matrices.addScaled(rates, row + column, 1, slopes, 0, slopes.length);
                }
            }
            return rates;
        }
    }
}
