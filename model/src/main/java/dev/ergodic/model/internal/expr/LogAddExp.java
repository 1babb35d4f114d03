package dev.ergodic.model.internal.expr;

import dev.ergodic.core.Vectors;
import org.jspecify.annotations.Nullable;

/** log(exp a + exp b) on arrays. Its third input is exp(−|a − b|), which it shares with both derivatives. */
public final class LogAddExp extends Pointwise {
    public static final LogAddExp OPERATION = new LogAddExp();

    /** The same with an absolute error of about 1e-15, from a cheaper third input: tanh((a − b)/2). */
    static final LogAddExp FROM_TANH = new LogAddExp();

    /** Up to this many terms are quicker in pairs, from tanh, than with an exponential each and one logarithm. */
    private static final int FEW_TERMS = 5;

    private LogAddExp() {}

    public static Node of(Node a, Node b) {
        return Node.of(OPERATION, a, b, Unary.Kind.DECAY.of(Node.of(Logic.GAP, a, b)));
    }

    /** Returns log Σ exp(term), element by element. */
    public static Node ofAll(Node[] terms) {
        if (terms.length <= FEW_TERMS) {
            Node total = terms[0];
            for (int k = 1; k < terms.length; k++) {
                total = Node.of(Special.LOG_ADD_EXP, total, terms[k]);
            }
            return total;
        }
        Node peak = terms[0];
        for (int k = 1; k < terms.length; k++) {
            peak = Node.of(Peak.OPERATION, peak, terms[k]);
        }
        Node total = Node.ZERO;
        for (Node term : terms) {
            total = Algebra.plus(total, Unary.Kind.EXP.of(Node.of(Logic.GAP, term, peak)));
        }
        return Algebra.plus(peak, Unary.Kind.LOG.of(total));
    }

    @Override
    public double apply(double a, double b, double third) {
        return Math.max(a, b) + Math.log1p(this == FROM_TANH ? decay(third) : third);
    }

    private static double decay(double tanh) {
        return (1 - Math.abs(tanh)) / (1 + Math.abs(tanh));
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        if (out.length < Exponentials.SHORT) {
            return super.bind(node, in, out, producers);
        }
        double[] scratch = new double[out.length];
        return new Sums.Step(this, in, out) {
            @Override
            public void run() {
                if (LogAddExp.this == FROM_TANH) {
                    decays(in[2], scratch);
                } else {
                    Vectors.copy(in[2], scratch);
                }
                Loops.max(in[0], in[1], out);
                Exponentials.addLogOfFraction(scratch, out);
                if (Double.isNaN(sums.sum(out))) {
                    evaluate(in, out);
                }
            }
        };
    }

    private static void decays(double[] tanh, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = decay(tanh[i]);
        }
    }

    @Override
    public @Nullable Node partial(Node node, int input) {
        if (this == FROM_TANH && input < 2) {
            return HalfTanh.share(node.input(2), input);
        }
        if (input == 2) {
            return null;
        }
        Node gap = Node.of(Logic.GAP, node.input(0), node.input(1));
        return Node.of(Sigmoid.LOGISTIC, input == 0 ? gap : Algebra.negate(gap), node.input(2));
    }
}
