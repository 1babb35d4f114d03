package dev.ergodic.model.internal.exec;

import dev.ergodic.core.Vectors;
import dev.ergodic.core.internal.Divisible;
import dev.ergodic.model.Shape;
import dev.ergodic.model.internal.expr.DataProduct;
import dev.ergodic.model.internal.expr.Instruction;
import dev.ergodic.model.internal.expr.Loops;
import dev.ergodic.model.internal.expr.Node;
import dev.ergodic.model.internal.expr.Operation;
import dev.ergodic.model.internal.expr.Scatter;
import dev.ergodic.model.internal.expr.Sums;
import dev.ergodic.model.internal.expr.Table;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Several sums over the same rows, end to end, computed one block at a time.
 *
 * <p>The blocks are divided into shares by their number alone. Each share is added up in order, on whichever thread,
 * and then so are the shares: threads change the time and never the bits.
 */
final class BlockLoop extends Operation {
    private static final int MOST_SHARES = 32;
    /** Fewer blocks take less time than waking a thread. */
    private static final int BLOCKS_PER_SHARE = 16;

    private final int blocks;
    private final Node[] sums;
    private final int size;
    private final int shares;
    private final BlockBody full;
    private final BlockBody last;

    private BlockLoop(int rows, List<Node> rowWork, Node[] sums) {
        this.sums = sums;
        blocks = Table.blockCount(rows);
        int total = 0;
        for (Node sum : sums) {
            total += sum.size();
        }
        size = total;
        // Each share has its own totals, which must stay small beside its rows.
        shares = Math.clamp(Math.min(blocks / BLOCKS_PER_SHARE, rows / 8 / Math.max(1, size)), 1, MOST_SHARES);
        full = new BlockBody(Table.BLOCK, rowWork, sums);
        last = new BlockBody(rows - (blocks - 1) * Table.BLOCK, rowWork, sums);
    }

    /**
     * Returns the values of {@code sums}.
     *
     * @param rowWork the arrays to compute block by block, each after its inputs
     * @param replaced what stands for the nodes outside the loop
     */
    static Node of(int rows, List<Node> rowWork, Node[] sums, Map<Node, Node> replaced) {
        BlockLoop loop = new BlockLoop(rows, rowWork, sums);
        Node[] inputs = loop.full.operands.toArray(new Node[0]);
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = replaced.getOrDefault(inputs[i], inputs[i]);
        }
        return Node.of(loop, inputs);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return Shape.vector(size);
    }

    @Override
    public Instruction bind(Node node, double[][] in, double[] out, @Nullable Instruction[] producers) {
        return new Step(in, out);
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        throw new AssertionError("derivatives are taken before blocking");
    }

    /** The loop in one evaluator. */
    final class Step extends Instruction implements IntConsumer {
        private final double[][][] totals = new double[shares][sums.length][];
        /** The scratch that no thread is using. There is only as much as has been needed at once. */
        private final Deque<Scratch> idle = new ArrayDeque<>();

        private Divisible.@Nullable Threads threads;

        Step(double[][] in, double[] out) {
            super(BlockLoop.this, in, out);
            for (double[][] share : totals) {
                for (int k = 0; k < sums.length; k++) {
                    share[k] = new double[sums[k].size()];
                }
            }
        }

        void useThreads(Divisible.Threads lent) {
            threads = lent;
        }

        @Override
        public void run() {
            if (threads != null && shares > 1) {
                threads.run(shares, this);
            } else {
                for (int share = 0; share < shares; share++) {
                    accept(share);
                }
            }
            int offset = 0;
            for (int k = 0; k < sums.length; k++) {
                double[] total = totals[0][k];
                for (int share = 1; share < shares; share++) {
                    Vectors.addScaled(total, 1, totals[share][k]);
                }
                Loops.copy(total, 0, out, offset, total.length);
                offset += total.length;
            }
        }

        @Override
        public void accept(int share) {
            Scratch scratch;
            synchronized (idle) {
                scratch = idle.isEmpty() ? new Scratch(in) : idle.pop();
            }
            for (double[] total : totals[share]) {
                Arrays.fill(total, 0);
            }
            for (int block = share * blocks / shares; block < (share + 1) * blocks / shares; block++) {
                scratch.add(block, totals[share]);
            }
            synchronized (idle) {
                idle.push(scratch);
            }
        }
    }

    /** One thread's arrays for a block. */
    private final class Scratch {
        private final Frame fullFrame;
        private final Frame lastFrame;
        private final Sums scratch = new Sums();

        Scratch(double[][] operands) {
            fullFrame = full.program.newFrame(operands, scratch);
            lastFrame = last.program.newFrame(operands, scratch);
        }

        void add(int block, double[][] totals) {
            boolean isFull = block < blocks - 1;
            Frame frame = isFull ? fullFrame : lastFrame;
            frame.input(full.operands.size())[0] = block;
            frame.run();
            for (int k = 0; k < sums.length; k++) {
                if (sums[k].operation() instanceof Scatter scatter) {
                    scatter.positions().scatter(frame.output(k), block * Table.BLOCK, totals[k]);
                } else if (sums[k].operation() instanceof DataProduct product) {
                    product.table().addTransposeTimes(block, frame.output(k), scratch, totals[k]);
                } else {
                    totals[k][0] += frame.output(k)[0];
                }
            }
        }
    }
}
