package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/**
 * A function whose series or quadrature yields, along with the value, the slopes in its second and third inputs. Only
 * the derivatives of those slopes are differences.
 */
abstract class Sloped extends Smooth {
    /** Evaluates the function for one thread. It may keep terms that depend on the shapes alone from call to call. */
    abstract static class Evaluator {
        /** The slope in the second input at the latest point, or NaN if differences should give it. */
        double slopeInB;

        /** Likewise for the third input. */
        double slopeInC;

        /** Returns the value, which is the same whether or not the slopes are set too. */
        abstract double at(double a, double b, double c, boolean withSlopes);
    }

    abstract Evaluator newEvaluator();

    @Override
    public final double apply(double a, double b, double c) {
        return newEvaluator().at(a, b, c, false);
    }

    @Override
    public final Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Step(this, in, out);
    }

    @Override
    final Node slope(Node node, int input) {
        Slope slope = new ExactSlope(this, input);
        return node.arity() == 2
                ? Node.of(slope, node.input(0), node.input(1), node)
                : Node.of(slope, node.input(0), node.input(1), node, node.input(2));
    }

    /** Returns a slope at the point where the evaluator has just been. */
    private double slopeFrom(Evaluator evaluator, int input, double a, double b, double c) {
        double slope = input == 1 ? evaluator.slopeInB : evaluator.slopeInC;
        return Double.isNaN(slope) ? difference(input, a, b, c) : slope;
    }

    /** Computes the values, and keeps the slopes that later steps have asked for. */
    private static final class Step extends Instruction {
        private final Sloped function;
        private final Evaluator evaluator;
        private final double[][] slopes = {{}, {}, {}};

        Step(Sloped function, double[][] in, double[] out) {
            super(function, in, out);
            this.function = function;
            evaluator = function.newEvaluator();
        }

        double[] keepSlopes(int input) {
            if (slopes[input].length == 0) {
                slopes[input] = new double[out.length];
            }
            return slopes[input];
        }

        @Override
        public void run() {
            boolean withSlopes = slopes[1].length > 0 || slopes[2].length > 0;
            for (int i = 0; i < out.length; i++) {
                double a = element(in[0], i);
                double b = element(in[1], i);
                double c = element(in[in.length - 1], i);
                out[i] = evaluator.at(a, b, c, withSlopes);
                for (int input = 1; input <= 2; input++) {
                    if (slopes[input].length > 0) {
                        slopes[input][i] = function.slopeFrom(evaluator, input, a, b, c);
                    }
                }
            }
        }

        private static double element(double[] values, int i) {
            return values[values.length == 1 ? 0 : i];
        }
    }

    /** A slope. Its inputs are those of the function with the value put third, only to reach the step behind that. */
    private static final class ExactSlope extends Slope {
        private static final int VALUE = 2;

        private final Sloped sloped;

        ExactSlope(Sloped sloped, int input) {
            super(sloped, input);
            this.sloped = sloped;
        }

        @Override
        public double apply(double a, double b, double c) {
            Evaluator evaluator = sloped.newEvaluator();
            evaluator.at(a, b, c, true);
            return sloped.slopeFrom(evaluator, input, a, b, c);
        }

        @Override
        public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
            if (!(producers[VALUE] instanceof Step step)) {
                return super.bind(node, in, out, producers);
            }
            double[] slopes = step.keepSlopes(input);
            return new Instruction(this, in, out) {
                @Override
                public void run() {
                    System.arraycopy(slopes, 0, out, 0, out.length);
                }
            };
        }

        @Override
        public @Nullable Node partial(Node node, int which) {
            Node[] arguments = {node.input(0), node.input(1), node.input(node.arity() > 3 ? 3 : 1)};
            return which == VALUE ? null : differences(arguments, Math.min(which, 2));
        }
    }
}
