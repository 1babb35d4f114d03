package dev.ergodic.model.internal.expr;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.exec.Frame;
import dev.ergodic.model.internal.exec.Program;
import java.util.Arrays;
import java.util.Map;
import java.util.Objects;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** The incomplete gamma, beta and von Mises integrals with their slopes, on both sides of each change of method. */
class SlopedTest {
    private static final Map<String, Sloped> FUNCTIONS = Map.of(
            "lower", LogIncompleteGamma.LOWER,
            "upper", LogIncompleteGamma.UPPER,
            "beta", LogIncompleteBeta.LOWER,
            "arc", LogArcIntegral.OPERATION);

    /** The references come from slopes.py, beside the table. Every tolerance is relative. */
    @ParameterizedTest
    @CsvFileSource(resources = "slopes.csv", numLinesToSkip = 1)
    void matchHighPrecisionValues(String name, double a, double b, double c, double value, double inB, double inC) {
        Sloped function = Objects.requireNonNull(FUNCTIONS.get(name));
        double[] point = function instanceof LogIncompleteGamma ? new double[] {a, b} : new double[] {a, b, c};
        double[] slopes = {0, inB, inC};
        // Only the most extreme shapes are left to differences.
        double tolerance = Math.min(b, c) == 1e-7 || b > 2000 ? 1e-10 : 1e-12;
        for (int input = function instanceof LogArcIntegral ? 2 : 1; input < point.length; input++) {
            for (Shape shape : new Shape[] {Shape.SCALAR, Shape.vector(40)}) {
                Frame frame = run(function, input, shape, point);
                int last = shape.size() - 1;
                assertThat(frame.output(0)[last]).isEqualTo(function.apply(a, b, c));
                assertClose(frame.output(0)[last], value, 1e-13);
                assertClose(frame.output(1)[last], slopes[input], tolerance);
            }
        }
    }

    /** Computes the value and one slope. The point is the last row, after one whose shapes must not be remembered. */
    private static Frame run(Sloped function, int input, Shape shape, double[] point) {
        Node[] variables = new Node[point.length];
        Arrays.setAll(variables, _ -> Node.variable(shape));
        Node node = Node.of(function, variables);
        Frame frame = new Program(variables, node, Objects.requireNonNull(function.partial(node, input))).newFrame();
        for (int k = 0; k < point.length; k++) {
            Arrays.fill(frame.input(k), k == input ? 2 * point[k] : point[k]);
            frame.input(k)[shape.size() - 1] = point[k];
        }
        frame.run();
        return frame;
    }

    private static void assertClose(double actual, double expected, double tolerance) {
        assertThat(actual).isCloseTo(expected, within(tolerance * Math.abs(expected) + 1e-290));
    }
}
