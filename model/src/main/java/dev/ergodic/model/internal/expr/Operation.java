package dev.ergodic.model.internal.expr;

import dev.ergodic.model.ArrayFunction;
import dev.ergodic.model.Shape;
import org.jspecify.annotations.Nullable;

/**
 * What a node computes: a shape rule, a kernel and a derivative rule.
 *
 * <p>Operations are immutable and shared between threads. Equal operations on the same inputs are computed once. For
 * work element by element extend {@link Pointwise}; for a numeric reverse rule use {@link ArrayFunction}.
 */
public abstract class Operation {
    /**
     * Returns the shape of the result.
     *
     * @throws IllegalArgumentException in the user's terms, if the inputs do not fit
     */
    public abstract Shape shape(Node[] inputs);

    /** Overwrites {@code out} without allocating. An operation that needs scratch space overrides {@link #bind}. */
    public void evaluate(double[][] in, double[] out) {
        throw new AssertionError("override evaluate or bind");
    }

    /**
     * Returns the step that computes {@code node} for one evaluator, from and into the given arrays.
     *
     * @param producers for each input the step that computes it, or null for a constant or variable
     */
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Instruction(this, in, out);
    }

    /** Returns the input whose step {@link #bind} takes from the producers, so that both need one program; or −1. */
    public int partner(Node node) {
        return -1;
    }

    /**
     * Returns the share of an input in the chain rule, as a graph, so that it can be differentiated again.
     *
     * @param adjoint the derivative of the final scalar by {@code node}, in the shape of {@code node}
     * @return the input's shape, or a scalar that stands for every element, or null for zero
     */
    public abstract @Nullable Node adjoint(Node node, int input, Node adjoint);

    /** Returns a cheap equivalent of {@code node} on the given, already simplified inputs. */
    public Node simplify(Node node, Node[] inputs) {
        return node.with(inputs);
    }

    /** Returns whether its input and output arrays matter only while its step runs, so that others may reuse them. */
    public boolean keepsNoArrays() {
        return false;
    }
}
