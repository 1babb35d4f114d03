package dev.ergodic.model.internal.expr;

/** The four operations of arithmetic, and a·b + c in one pass. */
public final class Arithmetic extends Pointwise {
    public static final Arithmetic ADD = new Arithmetic(Kind.ADD);
    public static final Arithmetic SUBTRACT = new Arithmetic(Kind.SUBTRACT);
    public static final Arithmetic MULTIPLY = new Arithmetic(Kind.MULTIPLY);
    public static final Arithmetic DIVIDE = new Arithmetic(Kind.DIVIDE);
    public static final Arithmetic MULTIPLY_ADD = new Arithmetic(Kind.MULTIPLY_ADD);

    private enum Kind {
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        MULTIPLY_ADD
    }

    private final Kind kind;

    private Arithmetic(Kind kind) {
        this.kind = kind;
    }

    @Override
    public double apply(double a, double b, double c) {
        return switch (kind) {
            case ADD -> a + b;
            case SUBTRACT -> a - b;
            case MULTIPLY -> a * b;
            case DIVIDE -> a / b;
            case MULTIPLY_ADD -> a * b + c;
        };
    }

    @Override
    public Node partial(Node node, int input) {
        return switch (kind) {
            case ADD -> Node.ONE;
            case SUBTRACT -> input == 0 ? Node.ONE : Node.MINUS_ONE;
            case MULTIPLY, MULTIPLY_ADD -> input == 2 ? Node.ONE : node.input(1 - input);
            case DIVIDE ->
                Algebra.times(Algebra.div(Node.ONE, node.input(1)), input == 0 ? Node.ONE : Algebra.negate(node));
        };
    }

    @Override
    public Node simplify(Node node, Node[] inputs) {
        return switch (kind) {
            case ADD -> Algebra.plus(inputs[0], inputs[1]);
            case SUBTRACT -> Algebra.minus(inputs[0], inputs[1]);
            case MULTIPLY -> Algebra.times(inputs[0], inputs[1]);
            // A product has a much cheaper derivative than a quotient.
            case DIVIDE ->
                !inputs[1].isScalar() && Unary.Kind.EXP.made(inputs[1])
                        ? Algebra.times(inputs[0], Unary.Kind.EXP.of(Algebra.negate(inputs[1].input(0))))
                        : Algebra.div(inputs[0], inputs[1]);
            case MULTIPLY_ADD -> node.with(inputs);
        };
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        double[] a = in[0];
        double[] b = in[1];
        int n = out.length;
        boolean both = a.length == n && b.length == n;
        double[] vector = a.length == n ? a : b;
        double[] scalar = a.length == n ? b : a;
        switch (kind) {
            case ADD -> {
                if (both) {
                    Loops.add(a, b, out);
                } else {
                    Loops.affine(1, vector, scalar[0], out);
                }
            }
            case SUBTRACT -> {
                if (both) {
                    Loops.subtract(a, b, out);
                } else {
                    double sign = a.length == n ? 1 : -1;
                    Loops.affine(sign, vector, -sign * scalar[0], out);
                }
            }
            case MULTIPLY -> {
                if (both) {
                    Loops.multiply(a, b, out);
                } else {
                    Loops.scale(scalar[0], vector, out);
                }
            }
            case DIVIDE -> {
                if (both) {
                    Loops.divide(a, b, out);
                } else if (b.length == n) {
                    Loops.divide(a[0], b, out);
                } else {
                    super.evaluate(in, out);
                }
            }
            case MULTIPLY_ADD -> {
                double[] c = in[2];
                if (both && c.length == n) {
                    Loops.multiplyAdd(a, b, c, out);
                } else if (both || vector.length != n) {
                    super.evaluate(in, out);
                } else if (c.length == n) {
                    Loops.scaleAdd(scalar[0], vector, c, out);
                } else {
                    Loops.affine(scalar[0], vector, c[0], out);
                }
            }
        }
    }
}
