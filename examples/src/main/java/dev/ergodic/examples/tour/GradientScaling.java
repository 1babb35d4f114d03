package dev.ergodic.examples.tour;

import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Mala;
import java.util.List;
import java.util.SplittableRandom;

/** Compares a random walk, MALA and HMC at equal cost, as the dimension grows. */
final class GradientScaling {
    private static final String PROBLEM = """
            A random walk proposes blindly, so its steps must be short. MALA leans each proposal up the gradient. \
            Hamiltonian Monte Carlo (HMC) gives the state a momentum, and follows the gradient for many steps \
            before it accepts or rejects. In the limit, an effective draw costs a number of evaluations that grows \
            as d for the walk, as its cube root for MALA and as its fourth root for HMC.""";
    private static final String CAPTION = """
            In 256 dimensions HMC does the work of about a hundred random walks. It zigzags because its number of \
            steps is whole. The dashed lines pass through the last points with the limiting slopes, which MALA is \
            still far from.""";

    static final Chapter CHAPTER =
            new Chapter("5", "Gradients show the way", PROBLEM, "Hmc", "donut", GradientScaling::run);

    private GradientScaling() {}

    static Findings run(SplittableRandom seeds) {
        Table table = new Table("gradients", "Effective draws per 1000 evaluations");
        for (int d : Efficiency.DIMENSIONS) {
            Mala mala = Mala.defaults().unitMetric().stepSize(1.65 * Math.pow(d, -1.0 / 6));
            double step = 1.5 * Math.pow(d, -0.25);
            Hmc hmc = Hmc.defaults().unitMetric().stepSize(step).steps((int) Math.round(1.5 / step));

            Efficiency langevin = Efficiency.of(mala, d, 10_000, 1, seeds.nextLong());
            Efficiency hamiltonian = Efficiency.of(hmc, d, 4000, 1, seeds.nextLong());
            table.row("dimension", d)
                    .put(
                            "random walk",
                            1000 * RandomWalkScaling.walk(d, seeds.nextLong()).essPerEvaluation())
                    .put("MALA", 1000 * langevin.essPerEvaluation())
                    .put("HMC", 1000 * hamiltonian.essPerEvaluation())
                    .put("MALA acceptance", langevin.acceptance())
                    .put("HMC acceptance", hamiltonian.acceptance());
        }
        Table slopes = new Table("gradient-slopes", "Slopes, d = 4 to 256");
        Chart chart = Chart.of("Three samplers on N(0, I)", "dimension d", "ESS per 1000 evaluations")
                .logX()
                .logY()
                .size(760, 400);
        List<String> methods = List.of("random walk", "MALA", "HMC");
        double[] limits = {-1, -1.0 / 3, -0.25};
        for (int i = 0; i < limits.length; i++) {
            String method = methods.get(i);
            double limit = limits[i];
            slopes.row("method", method).put("slope", slope(table, method)).put("limit", limit);
            chart = chart.add(table.connected(method))
                    .add(Series.curve(
                                    i == 2 ? "limiting slopes: −1, −1/3, −1/4" : "",
                                    d -> table.get(256, method) * Math.pow(d / 256, limit))
                            .size(1));
        }
        return new Findings(chart, CAPTION, table, slopes);
    }

    /** Fits log efficiency to log dimension by least squares. The logs of 4, ..., 256 average to that of 32. */
    private static double slope(Table table, String method) {
        double products = 0;
        double squares = 0;
        for (int d = 4; d <= 256; d *= 2) {
            double centred = Math.log(d / 32.0);
            products += centred * Math.log(table.get(d, method));
            squares += centred * centred;
        }
        return products / squares;
    }
}
