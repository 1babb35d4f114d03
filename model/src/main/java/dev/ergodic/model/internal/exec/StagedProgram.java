package dev.ergodic.model.internal.exec;

import dev.ergodic.core.internal.Divisible;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Sums;
import java.util.Arrays;

/** A computation that is repeated while only some inputs vary, as two programs: the work to do once, and the rest. */
public final class StagedProgram {
    private final Program once;
    private final Program repeated;
    private final int keptCount;

    /** Compiles the computation of {@code results} from the two kinds of input. */
    public StagedProgram(Node[] fixed, Node[] varying, Node[] results) {
        Split split = new Split(varying, results);
        once = new Program(fixed, split.kept());
        repeated = new Program(Node.join(split.placeholders(), varying), split.results());
        keptCount = split.kept().length;
    }

    /**
     * The arrays of one evaluator.
     *
     * @param once takes the fixed inputs, and must have run before the other does
     * @param repeated takes the varying inputs, from {@code firstVarying} on, and gives the results
     */
    public record Frames(Frame once, Frame repeated, int firstVarying) {
        /** Lets long sums run on these threads. */
        public void useThreads(Divisible.Threads threads) {
            once.useThreads(threads);
            repeated.useThreads(threads);
        }
    }

    public Frames newFrames() {
        Frame first = once.newFrame();
        double[][] kept = new double[keptCount][];
        Arrays.setAll(kept, first::output);
        return new Frames(first, repeated.newFrame(kept, new Sums()), keptCount);
    }
}
