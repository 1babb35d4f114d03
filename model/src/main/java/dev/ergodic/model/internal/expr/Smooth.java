package dev.ergodic.model.internal.expr;

import org.jspecify.annotations.Nullable;

/**
 * A function whose derivative in some input has no closed form. That derivative is a five-point central difference,
 * good to about 1e-10 of the function's size; each further order loses three digits.
 */
abstract class Smooth extends Pointwise {
    private static final double STEP = 2e-3;

    /** Returns a distance in one input over which the function is nearly a polynomial. */
    abstract double scale(int input, double a, double b, double c);

    /** Returns the scale of a shape parameter, or of a concentration. */
    static double shapeScale(double shape) {
        return Math.min(shape, Math.sqrt(shape));
    }

    /** Returns the derivative of {@code node}, which applies this function. */
    Node slope(Node node, int input) {
        return differences(node.inputs(), input);
    }

    /** Returns the derivative of this function of the given inputs, by differences. */
    final Node differences(Node[] inputs, int input) {
        return Node.of(new Slope(this, input), inputs);
    }

    /** Returns the derivative at one point, by differences. */
    final double difference(int input, double a, double b, double c) {
        double h = STEP * scale(input, a, b, c);
        double near = moved(input, h, a, b, c) - moved(input, -h, a, b, c);
        double far = moved(input, 2 * h, a, b, c) - moved(input, -2 * h, a, b, c);
        return (8 * near - far) / (12 * h);
    }

    private double moved(int input, double h, double a, double b, double c) {
        return apply(input == 0 ? a + h : a, input == 1 ? b + h : b, input == 2 ? c + h : c);
    }

    /** The derivative of a function in one input. */
    static class Slope extends Smooth {
        final int input;
        private final Smooth function;

        Slope(Smooth function, int input) {
            this.function = function;
            this.input = input;
        }

        @Override
        public double apply(double a, double b, double c) {
            return function.difference(input, a, b, c);
        }

        @Override
        double scale(int which, double a, double b, double c) {
            return function.scale(which, a, b, c);
        }

        @Override
        public @Nullable Node partial(Node node, int which) {
            return slope(node, which);
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Slope that && function.equals(that.function) && input == that.input;
        }

        @Override
        public int hashCode() {
            return input;
        }
    }
}
