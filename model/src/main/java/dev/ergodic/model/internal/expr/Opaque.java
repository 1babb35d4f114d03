package dev.ergodic.model.internal.expr;

import dev.ergodic.model.ArrayFunction;
import dev.ergodic.model.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link ArrayFunction} as a node. Its derivative is a second node, which runs the hand-written reverse rule. */
public final class Opaque extends Operation {
    private final ArrayFunction function;

    public Opaque(ArrayFunction function) {
        this.function = function;
    }

    /** Returns the name of the function, for messages. */
    public String name() {
        return function.name();
    }

    /** Returns whether the function is one of this library's, whose derivatives are tested. */
    public boolean isBuiltIn() {
        return function.getClass().getName().startsWith("dev.ergodic.model.internal.");
    }

    private static Shape[] shapes(Node[] inputs) {
        Shape[] shapes = new Shape[inputs.length];
        for (int i = 0; i < shapes.length; i++) {
            shapes[i] = inputs[i].shape();
        }
        return shapes;
    }

    @Override
    public Shape shape(Node[] inputs) {
        return function.shape(shapes(inputs));
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Forward(this, function.evaluation(shapes(node.inputs())), in, out);
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        int total = 0;
        int offset = 0;
        for (int i = 0; i < node.arity(); i++) {
            offset = i == input ? total : offset;
            total += node.input(i).isConstant() ? 0 : node.input(i).size();
        }
        // Every input asks for an equal node, so the rule runs once.
        Node all = Node.of(new Reverse(function, total), node, adjoint);
        return Gather.range(all, offset, node.input(input).shape());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Opaque that && function.equals(that.function);
    }

    @Override
    public int hashCode() {
        return function.hashCode();
    }

    private static final class Forward extends Instruction {
        private final ArrayFunction.Evaluation evaluation;

        Forward(Operation operation, ArrayFunction.Evaluation evaluation, double[][] in, double[] out) {
            super(operation, in, out);
            this.evaluation = evaluation;
        }

        @Override
        public void run() {
            evaluation.forward(in, out);
        }

        void reverse(double[] adjoint, double[][] adjoints) {
            evaluation.reverse(in, out, adjoint, adjoints);
        }
    }

    /** From the function's node and its adjoint, the adjoints of all inputs that are not constant, end to end. */
    private static final class Reverse extends Operation {
        private final ArrayFunction function;
        private final int size;

        Reverse(ArrayFunction function, int size) {
            this.function = function;
            this.size = size;
        }

        @Override
        public Shape shape(Node[] inputs) {
            return Shape.vector(size);
        }

        @Override
        public int partner(Node node) {
            return 0;
        }

        @Override
        public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
            Forward forward = (Forward) Objects.requireNonNull(producers[0]);
            Node call = node.input(0);
            double[][] adjoints = new double[call.arity()][];
            List<double[]> wanted = new ArrayList<>();
            for (int i = 0; i < adjoints.length; i++) {
                adjoints[i] = new double[call.input(i).size()];
                if (!call.input(i).isConstant()) {
                    wanted.add(adjoints[i]);
                }
            }
            double[][] results = wanted.toArray(new double[0][]);
            return new Instruction(this, in, out) {
                @Override
                public void run() {
                    for (double[] result : results) {
                        Arrays.fill(result, 0);
                    }
                    forward.reverse(in[1], adjoints);
                    int offset = 0;
                    for (double[] result : results) {
                        Loops.copy(result, 0, out, offset, result.length);
                        offset += result.length;
                    }
                }
            };
        }

        @Override
        public Node adjoint(Node node, int input, Node adjoint) {
            throw new UnsupportedOperationException(
                    "this method needs second derivatives, but the model uses " + function.name() + ", which has none");
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Reverse that && function.equals(that.function);
        }

        @Override
        public int hashCode() {
            return function.hashCode();
        }
    }
}
