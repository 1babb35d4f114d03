package dev.ergodic.benchmarks.simulated;

import static dev.ergodic.model.Distributions.*;

import dev.ergodic.io.DataFile;
import dev.ergodic.model.Constraints;
import dev.ergodic.model.Model;
import dev.ergodic.model.Real;
import dev.ergodic.model.Vec;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Cases in the areas of a map, whose risk is partly their own and partly shared (Besag, York and Mollié 1991). */
final class DiseaseMap {
    private static final int SIDE = 14;

    private DiseaseMap() {}

    static Model model(DataFile data) {
        int areas = data.integer("areas");
        return Model.of(m -> {
            Real alpha = m.param("alpha", normal(0, 1));
            Real beta = m.param("beta", normal(0, 1));
            Real sigma = m.param("sigma", halfNormal(1));
            Real rho = m.param("rho", beta(2, 2));
            Vec own = m.params("own", areas, normal(0, 1));
            Vec shared = m.params("shared", areas, flat().restrictedTo(Constraints.SUM_TO_ZERO));
            Vec steps = shared.at(data.indicesFromOne("left")).minus(shared.at(data.indicesFromOne("right")));
            m.factor(steps.square().sum().times(-0.5));
            Vec mixed = own.times(rho.oneMinus().sqrt()).plus(shared.times(rho.sqrt()));
            Vec logRisk =
                    Vec.of(data.doubles("poverty")).times(beta).plus(alpha).plus(mixed.times(sigma));
            m.observe("cases", poissonLog(Vec.of(data.doubles("expected")).log().plus(logRisk)), data.ints("cases"));
        });
    }

    /** The map is a grid, in which some areas also touch the one diagonally below. */
    static void simulate(SimulatedData data) {
        int areas = SIDE * SIDE;
        IntStream.Builder left = IntStream.builder();
        IntStream.Builder right = IntStream.builder();
        double[] expected =
                Arrays.stream(data.normals(areas, 2.5, 0.7)).map(Math::exp).toArray();
        double[] poverty = data.normals(areas, 0, 1);
        int[] cases = new int[areas];
        for (int area = 0; area < areas; area++) {
            int row = area / SIDE;
            int column = area % SIDE;
            if (column + 1 < SIDE) {
                left.add(area);
                right.add(area + 1);
            }
            if (row + 1 < SIDE) {
                left.add(area);
                right.add(area + SIDE);
            }
            if (column + 1 < SIDE && row + 1 < SIDE && data.random.nextBoolean()) {
                left.add(area);
                right.add(area + SIDE + 1);
            }
            double regional = 0.35 * Math.sin(0.45 * row) + 0.3 * Math.cos(0.35 * column + 0.2 * row);
            cases[area] = data.poisson(expected[area] * Math.exp(0.2 * poverty[area] + data.normal(regional, 0.2)));
        }
        int[] lefts = left.build().toArray();
        data.put("areas", areas).put("borders", lefts.length);
        data.putIndices("left", lefts).putIndices("right", right.build().toArray());
        data.put("expected", expected).put("poverty", poverty).put("cases", cases);
    }
}
