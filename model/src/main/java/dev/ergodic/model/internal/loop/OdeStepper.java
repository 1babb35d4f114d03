package dev.ergodic.model.internal.loop;

import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.hipparchus.ode.EquationsMapper;
import org.hipparchus.ode.ExpandableODE;
import org.hipparchus.ode.ODEState;
import org.hipparchus.ode.ODEStateAndDerivative;
import org.hipparchus.ode.nonstiff.DormandPrince853Integrator;
import org.hipparchus.ode.sampling.ODEStateInterpolator;

/**
 * Hipparchus's method of Dormand and Prince, with its tableau, first step, error estimate and interpolation, in a loop
 * of our own. The library's loop gives up when a trial step leaves the domain of the derivative, where a shorter one
 * would not. It also takes twice as long, since it allocates at every stage and prepares to interpolate at every step.
 */
final class OdeStepper extends DormandPrince853Integrator {
    /** The stage that is the end of the step. Those before it estimate the error, and those after it interpolate. */
    private static final int END = 12;

    private final Sensitivities.Equation equation;
    private final ExpandableODE system;
    private final int mostEvaluations;
    private final Stage[] stages;
    private final double[][] slopes;
    private final double[] state;
    private final double[] next;
    private final double[] trial;
    private long evaluations;

    /** Where in the step a stage lies, and the earlier slopes that lead there. */
    private record Stage(double fraction, double[] weights, double[][] slopes, double[] scaledWeights) {}

    OdeStepper(Sensitivities.Equation equation, OdeSolution.Limits limits) {
        super(0, Double.POSITIVE_INFINITY, limits.absoluteTolerance(), limits.relativeTolerance());
        this.equation = equation;
        system = new ExpandableODE(equation);
        mostEvaluations = limits.evaluations();
        state = new double[equation.getDimension()];
        next = new double[state.length];
        trial = new double[state.length];
        double[][] weights = getA();
        double[] fractions = getC();
        slopes = new double[weights.length + 1][state.length];
        stages = new Stage[weights.length];
        Arrays.setAll(stages, k -> stage(fractions[k], weights[k]));
    }

    private Stage stage(double fraction, double[] weights) {
        int[] used =
                IntStream.range(0, weights.length).filter(k -> weights[k] != 0).toArray();
        return new Stage(
                fraction,
                Arrays.stream(used).mapToDouble(k -> weights[k]).toArray(),
                Arrays.stream(used).mapToObj(k -> slopes[k]).toArray(double[][]::new),
                new double[used.length]);
    }

    /** Puts the state at each of the sorted times into {@code solution}, or else gives up and returns false. */
    boolean solve(double[] initial, double start, double[] times, double[][] solution) {
        double last = times[times.length - 1];
        double length = begin(initial, start, last);
        double time = start;
        int reached = 0;
        while (reached < times.length) {
            double end = Math.min(last, time + length);
            if (!(end > time) || evaluations >= mostEvaluations) {
                return false;
            }
            length = end - time;
            for (int stage = 1; stage <= END; stage++) {
                evaluate(stage, time, length);
            }
            double error = estimateError(slopes, state, next, length);
            if (error < 1) {
                reached = times[reached] <= end ? interpolate(time, end, times, reached, solution) : reached;
                time = end;
                Vectors.copy(next, state);
                Vectors.copy(slopes[END], slopes[0]);
            }
            double ideal = Double.isNaN(error) ? 0 : getSafety() * Math.pow(error, -1.0 / getOrder());
            length *= Math.clamp(ideal, getMinReduction(), getMaxGrowth());
        }
        return true;
    }

    /** Returns the length of the first step, which is zero if there is no way on. */
    private double begin(double[] initial, double start, double last) {
        Vectors.copy(initial, state);
        equation.derivatives(start, state, slopes[0]);
        evaluations = 1;
        if (Vectors.firstNonFinite(state) >= 0 || Vectors.firstNonFinite(slopes[0]) >= 0) {
            return 0;
        }
        ODEState first = new ODEState(start, initial);
        // This sizes the tolerances. Given the real end, it would refuse a span that is short beside the start time.
        sanityChecks(first, start + Math.max(1, Math.abs(start)));
        Arrays.setAll(trial, i -> getStepSizeHelper().getTolerance(i, Math.abs(state[i])));
        double length = initializeStep(true, getOrder(), trial, initIntegration(system, first, last));
        return Double.isNaN(length) ? last - start : length;
    }

    private void evaluate(int number, double time, double length) {
        Stage stage = stages[number - 1];
        double[] point = number == END ? next : trial;
        for (int k = 0; k < stage.weights.length; k++) {
            stage.scaledWeights[k] = length * stage.weights[k];
        }
        Vectors.copy(state, point);
        Vectors.addCombination(point, stage.scaledWeights, stage.slopes);
        equation.derivatives(time + stage.fraction * length, point, slopes[number]);
        evaluations++;
    }

    /** Fills in the times that lie within the step, from {@code first} on, and returns the first that does not. */
    private int interpolate(double time, double end, double[] times, int first, double[][] solution) {
        for (int stage = END + 1; stage < slopes.length; stage++) {
            evaluate(stage, time, end - time);
        }
        EquationsMapper mapper = system.getMapper();
        ODEStateInterpolator within = createInterpolator(
                true,
                slopes,
                new ODEStateAndDerivative(time, state, slopes[0]),
                new ODEStateAndDerivative(end, next, slopes[END]),
                mapper);
        int reached = first;
        for (; reached < times.length && times[reached] <= end; reached++) {
            solution[reached] = within.getInterpolatedState(times[reached]).getPrimaryState();
        }
        return reached;
    }
}
