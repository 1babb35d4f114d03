package dev.ergodic.core.internal.run;

import dev.ergodic.core.Target;
import dev.ergodic.core.internal.VariableNames;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntPredicate;

/** The variables of a target that a run keeps, and the way from positions to their values. */
final class KeptVariables {
    private final Target<?> target;
    private final int[] indices;
    private final List<String> names;

    KeptVariables(Target<?> target, List<String> wanted) {
        this.target = target;
        List<String> all = target.names();
        indices = VariableNames.select(all, wanted);
        names = Arrays.stream(indices).mapToObj(all::get).toList();
    }

    List<String> names() {
        return names;
    }

    IntPredicate constants() {
        BitSet constant = new BitSet();
        for (int i = 0; i < indices.length; i++) {
            constant.set(i, target.isConstant(indices[i]));
        }
        return constant::get;
    }

    Target.Reporter reporter() {
        Target.Reporter ofAll = target.reporter();
        double[] all = new double[target.names().size()];
        if (all.length == indices.length) {
            return ofAll;
        }
        return (position, values) -> {
            ofAll.report(position, all);
            for (int i = 0; i < indices.length; i++) {
                values[i] = all[indices[i]];
            }
        };
    }

    double[][] at(List<double[]> positions) {
        Target.Reporter reporter = reporter();
        double[] draw = new double[indices.length];
        double[][] values = new double[indices.length][positions.size()];
        for (int i = 0; i < positions.size(); i++) {
            reporter.report(positions.get(i), draw);
            for (int v = 0; v < draw.length; v++) {
                values[v][i] = draw[v];
            }
        }
        return values;
    }
}
