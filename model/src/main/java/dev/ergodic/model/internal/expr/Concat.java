package dev.ergodic.model.internal.expr;

import dev.ergodic.core.internal.Require;
import dev.ergodic.model.Shape;
import java.util.ArrayList;
import java.util.List;

/** The elements of all inputs in turn, in any shape that holds them. With one input it is a reshape. */
public final class Concat extends Operation {
    private final int[] offsets;
    private final Shape shape;

    private Concat(int[] offsets, Shape shape) {
        this.offsets = offsets;
        this.shape = shape;
    }

    public static Node of(Shape shape, Node... parts) {
        int[] offsets = new int[parts.length];
        int size = 0;
        for (int i = 0; i < parts.length; i++) {
            offsets[i] = size;
            size += parts[i].size();
        }
        Require.that(size == shape.size(), "%d values do not fill %s", size, shape);
        return parts.length == 1 && parts[0].shape().equals(shape)
                ? parts[0]
                : Node.of(new Concat(offsets, shape), parts);
    }

    /** Like {@link #of}, with each run of gathers from one source as a single gather. */
    public static Node ofJoinedGathers(Shape shape, Node[] parts) {
        List<Node> joined = new ArrayList<>();
        IntList run = new IntList();
        for (int i = 0; i < parts.length; i++) {
            if (!(parts[i].operation() instanceof Gather gather)) {
                joined.add(parts[i]);
                continue;
            }
            for (int index : gather.indices()) {
                run.add(index);
            }
            Node source = parts[i].input(0);
            if (i + 1 == parts.length
                    || !(parts[i + 1].operation() instanceof Gather)
                    || !parts[i + 1].input(0).equals(source)) {
                int[] indices = run.drain();
                joined.add(Gather.of(source, indices, Shape.vector(indices.length)));
            }
        }
        return of(shape, joined.toArray(Node.NONE));
    }

    /** Returns the input that holds an element. */
    public int partOf(int element) {
        int low = 0;
        int high = offsets.length;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (offsets[middle] <= element) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public int offset(int part) {
        return offsets[part];
    }

    public static Node vector(Node... parts) {
        int size = 0;
        for (Node part : parts) {
            size += part.size();
        }
        return of(Shape.vector(size), parts);
    }

    @Override
    public Shape shape(Node[] inputs) {
        return shape;
    }

    @Override
    public void evaluate(double[][] in, double[] out) {
        for (int i = 0; i < in.length; i++) {
            Loops.copy(in[i], 0, out, offsets[i], in[i].length);
        }
    }

    @Override
    public Node adjoint(Node node, int input, Node adjoint) {
        return Gather.range(adjoint, offsets[input], node.input(input).shape());
    }
}
