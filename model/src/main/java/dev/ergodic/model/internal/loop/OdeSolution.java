package dev.ergodic.model.internal.loop;

import dev.ergodic.model.ArrayFunction;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.Matrices;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Opaque;
import java.util.Arrays;
import java.util.function.BinaryOperator;

/** The states of an ODE at fixed times, as a function of the initial state and the parameters. */
public final class OdeSolution implements ArrayFunction {
    private final Sensitivities system;
    private final double start;
    private final double[] times;
    private final Limits limits;

    /** How closely and for how long the solver works. */
    public record Limits(double relativeTolerance, double absoluteTolerance, int evaluations) {}

    private OdeSolution(Sensitivities system, double start, double[] times, Limits limits) {
        this.system = system;
        this.start = start;
        this.times = times;
        this.limits = limits;
    }

    /** Returns a row for each of the times, which are sorted and end after the start. */
    public static Node of(BinaryOperator<Node> derivative, Node initial, double start, double[] times, Limits limits) {
        Sensitivities system = new Sensitivities(initial.size(), derivative);
        Opaque solution = new Opaque(new OdeSolution(system, start, times, limits));
        return Node.of(solution, Node.join(new Node[] {initial}, system.parameters));
    }

    @Override
    public String name() {
        return "the solution of an ODE";
    }

    @Override
    public Shape shape(Shape[] arguments) {
        return Shape.matrix(times.length, system.states);
    }

    @Override
    public Evaluation evaluation(Shape[] arguments) {
        return new Solver();
    }

    private final class Solver implements Evaluation {
        private final Sensitivities.Equation equation = system.new Equation();
        private final OdeStepper stepper = new OdeStepper(equation, limits);
        private final double[][] solution = new double[times.length][];
        private final double[] total = new double[system.width];
        private boolean solved;

        @Override
        public void forward(double[][] arguments, double[] result) {
            solved = stepper.solve(equation.start(arguments), start, times, solution);
            if (!solved) {
                // The solution has blown up or the system is too stiff. Any other point may still be fine.
                Arrays.fill(result, Double.NaN);
                return;
            }
            for (int t = 0; t < times.length; t++) {
                System.arraycopy(solution[t], 0, result, t * system.states, system.states);
            }
        }

        @Override
        public void reverse(
                double[][] arguments, double[] result, double[] resultAdjoint, double[][] argumentAdjoints) {
            int states = system.states;
            Arrays.fill(total, solved ? 0 : Double.NaN);
            for (int i = 0; solved && i < result.length; i++) {
                Matrices.addScaled(
                        total,
                        0,
                        resultAdjoint[i],
                        solution[i / states],
                        states + (i % states) * total.length,
                        total.length);
            }
            int offset = 0;
            for (double[] adjoint : argumentAdjoints) {
                System.arraycopy(total, offset, adjoint, 0, adjoint.length);
                offset += adjoint.length;
            }
        }
    }
}
