package dev.ergodic.model;

import dev.ergodic.core.Vectors;
import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleBiFunction;

/**
 * Plain Java code, with its derivative, as part of a model. {@link ArrayFunction} is the general form.
 *
 * <p>The code is called from several threads at once, and must give the same result for the same arguments. Samplers
 * that need second derivatives refuse a model that uses it, by the given name.
 */
public final class JavaFunctions {
    private JavaFunctions() {}

    /** Returns a function of a vector. It gets the values and a gradient of zeros to fill, and returns the result. */
    public static Real scalar(String name, Vec x, ToDoubleBiFunction<double[], double[]> valueAndGradient) {
        return (Real) new Scalar(name, valueAndGradient).of(x);
    }

    /** Returns a function of each element. */
    public static <E extends TypedExpr<E>> E elementwise(
            String name, E x, DoubleUnaryOperator function, DoubleUnaryOperator derivative) {
        return x.wrap(new Elementwise(name, function, derivative).of(x).node());
    }

    private record Scalar(String name, ToDoubleBiFunction<double[], double[]> function) implements ArrayFunction {
        @Override
        public Shape shape(Shape[] arguments) {
            return Shape.SCALAR;
        }

        @Override
        public Evaluation evaluation(Shape[] shapes) {
            double[] copy = new double[shapes[0].size()];
            double[] gradient = new double[copy.length];
            return new Evaluation() {
                @Override
                public void forward(double[][] arguments, double[] result) {
                    Vectors.copy(arguments[0], copy);
                    Arrays.fill(gradient, 0);
                    result[0] = function.applyAsDouble(copy, gradient);
                }

                @Override
                public void reverse(double[][] arguments, double[] result, double[] adjoint, double[][] adjoints) {
                    Vectors.addScaled(adjoints[0], adjoint[0], gradient);
                }
            };
        }
    }

    private record Elementwise(String name, DoubleUnaryOperator function, DoubleUnaryOperator derivative)
            implements ArrayFunction, ArrayFunction.Evaluation {
        @Override
        public Shape shape(Shape[] arguments) {
            return arguments[0];
        }

        @Override
        public Evaluation evaluation(Shape[] arguments) {
            return this;
        }

        @Override
        public void forward(double[][] arguments, double[] result) {
            for (int i = 0; i < result.length; i++) {
                result[i] = function.applyAsDouble(arguments[0][i]);
            }
        }

        @Override
        public void reverse(double[][] arguments, double[] result, double[] adjoint, double[][] adjoints) {
            for (int i = 0; i < result.length; i++) {
                adjoints[0][i] = adjoint[i] == 0 ? 0 : adjoint[i] * derivative.applyAsDouble(arguments[0][i]);
            }
        }
    }
}
