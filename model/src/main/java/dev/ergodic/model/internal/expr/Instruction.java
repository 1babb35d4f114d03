package dev.ergodic.model.internal.expr;

/** An operation tied to the arrays of one evaluator. Subclasses may hold scratch space. */
public class Instruction {
    protected final double[][] in;
    protected final double[] out;
    private final Operation operation;

    public Instruction(Operation operation, double[][] in, double[] out) {
        this.operation = operation;
        this.in = in;
        this.out = out;
    }

    /** Overwrites the output array. */
    public void run() {
        operation.evaluate(in, out);
    }
}
