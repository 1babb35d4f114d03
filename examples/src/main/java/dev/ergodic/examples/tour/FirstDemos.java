package dev.ergodic.examples.tour;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Draws;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.io.chart.Picture;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.samplers.metropolis.DensityRatio;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.targets.KnownTarget;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Five small demonstrations of rejection and Metropolis, which need only a ratio of densities. */
final class FirstDemos {
    private static final String PROBLEM = """
            All of this grew from one small idea. Demo A scatters points on a square and keeps those in a quarter \
            disc. The rest use Metropolis: from the origin, propose a uniform step of up to 1 on each axis, and \
            take it with probability p(new)/p(old). That ratio is all that it needs to know, be the target a \
            quarter disc (B), a bell on a line (C) or in the plane (D), or two discs with a gap between them (E).""";
    private static final String CAPTION = """
            B's 500 states are worth only about 54 independent draws, so they resemble A only roughly. In E the \
            chain jumps the gap of 0.35 and finds each disc's share; with steps of 0.2 it never can.""";

    static final Chapter CHAPTER = new Chapter(
            "10", "Back to the start: five small demos", PROBLEM, "Metropolis", "twoDiscs", FirstDemos::run);

    private static final int LONG_RUN = 200_000;
    private static final double BETWEEN_DISCS = 1.1;

    private final SplittableRandom seeds;
    private final Table table = new Table("demos", "The runs in the pictures, and longer ones");

    private FirstDemos(SplittableRandom seeds) {
        this.seeds = seeds;
    }

    static Findings run(SplittableRandom seeds) {
        return new FirstDemos(seeds).run();
    }

    private Findings run() {
        List<double[]> proposals = new ArrayList<>();
        double[][] kept = reject("A", 5000, proposals::add);
        reject("A, long", LONG_RUN, _ -> {});
        double[][] quarter = walk("B", Targets.quarterDisc(), 500, 1);
        walk("B, long", Targets.quarterDisc(), LONG_RUN, 1);
        double[] line = walk("C", Targets.bell(1), 5000, 1)[0];
        walk("C, long", Targets.bell(1), LONG_RUN, 1);
        double[][] plane = walk("D", Targets.bell(2), 2000, 1);
        walk("D, long", Targets.bell(2), LONG_RUN, 1);
        double[][] discs = walk("E", Targets.twoDiscs(), 2000, 1);
        double[][] longDiscs = walk("E, long", Targets.twoDiscs(), LONG_RUN, 1);
        double[][] timid = walk("E, steps of 0.2", Targets.twoDiscs(), 2000, 0.2);

        Table jumps = new Table("demo-discs", "Demo E: the small disc holds a third of the mass");
        addJumps(jumps, "E", discs[0]);
        addJumps(jumps, "E, long", longDiscs[0]);
        addJumps(jumps, "E, steps of 0.2", timid[0]);
        Picture picture = Picture.grid(
                1,
                DemoPictures.quarterDisc(proposals, kept, quarter),
                DemoPictures.bells(line, plane, seeds.nextLong()),
                DemoPictures.discs(discs, timid));
        return new Findings(picture, CAPTION, table, jumps);
    }

    private double[][] reject(String demo, int proposals, Consumer<double[]> onlooker) {
        // A result holds only what is kept, but the density sees every proposal.
        LogDensity disc = Targets.quarterDisc().evaluator();
        LogDensity watched = LogDensity.of(2, x -> {
            onlooker.accept(x.clone());
            return disc.logDensity(x);
        });
        Reference square = Reference.uniform(new double[] {0, 0}, new double[] {1, 1});
        Draws kept = Sampling.of(watched)
                .using(Rejection.of(square, 0).proposals(proposals))
                .draws(proposals)
                .seed(seeds.nextLong())
                .run();
        double[][] states = {kept.values("x[0]"), kept.values("x[1]")};
        describe(demo, Targets.quarterDisc(), states, kept.acceptanceRate());
        return states;
    }

    /** Returns the states of a chain, the start among them, indexed by coordinate and step. */
    private double[][] walk(String demo, KnownTarget<?> target, int count, double reach) {
        LogDensity density = target.evaluator();
        DensityRatio ratio =
                DensityRatio.ofLog(density.dimension(), (a, b) -> density.logDensity(a) - density.logDensity(b));
        Metropolis box =
                Metropolis.symmetric((x, random) -> Arrays.setAll(x, i -> x[i] + random.nextDouble(-reach, reach)));
        Chains fit = Sampling.of(ratio)
                .using(box.onRatio())
                .chains(1)
                .startAt(new double[density.dimension()])
                .warmup(0)
                .draws(count - 1)
                .seed(seeds.nextLong())
                .run();
        double[][] states = fit.names().stream()
                .map(name -> DoubleStream.concat(DoubleStream.of(0), Arrays.stream(fit.pooled(name)))
                        .toArray())
                .toArray(double[][]::new);
        describe(demo, target, states, fit.acceptanceRate());
        return states;
    }

    private void describe(String demo, KnownTarget<?> target, double[][] states, double acceptance) {
        table.row("demo", demo).put("states", states[0].length).put("acceptance", acceptance);
        for (int i = 0; i < 2; i++) {
            String axis = i == 0 ? "x" : "y";
            boolean exists = i < states.length;
            table.put("mean " + axis, exists ? Measures.mean(states[i]) : Double.NaN)
                    .put("true mean " + axis, exists ? target.mean(i) : Double.NaN)
                    .put("sd " + axis, exists ? Measures.sd(states[i]) : Double.NaN)
                    .put("true sd " + axis, exists ? Math.sqrt(target.variance(i)) : Double.NaN);
        }
        LogDensity density = target.evaluator();
        long outside = IntStream.range(0, states[0].length)
                .mapToObj(step ->
                        Arrays.stream(states).mapToDouble(axis -> axis[step]).toArray())
                .filter(state -> density.logDensity(state) == Double.NEGATIVE_INFINITY)
                .count();
        table.put("outside the support", outside);
    }

    private static void addJumps(Table jumps, String demo, double[] x) {
        jumps.row("demo", demo)
                .put("share in the small disc", Measures.share(x, v -> v > BETWEEN_DISCS))
                .put("jumps", Measures.crossings(x, BETWEEN_DISCS));
    }
}
