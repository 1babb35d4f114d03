package dev.ergodic.examples.tour;

import dev.ergodic.core.Draws;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampling;
import dev.ergodic.io.chart.Chart;
import dev.ergodic.io.chart.Series;
import dev.ergodic.samplers.independent.Rejection;
import dev.ergodic.targets.Targets;
import java.util.Arrays;
import java.util.SplittableRandom;

/** Counts the proposals that rejection sampling keeps, as the dimension grows. */
final class RejectionRates {
    private static final String PROBLEM = """
            Monte Carlo needs draws, and few laws can be drawn from directly. Rejection sampling draws from a \
            wider law that can, and keeps each proposal with a probability that makes the survivors exact. A \
            proposal that is σ times too wide on every axis is σᵈ times too large in volume, so only σ⁻ᵈ of the \
            proposals survive.""";
    private static final String CAPTION = """
            Acceptance falls exponentially, for any σ above 1. A triangle on the bottom edge is a run that kept \
            nothing.""";

    static final Chapter CHAPTER =
            new Chapter("2", "Rejection keeps almost nothing", PROBLEM, "Rejection", "multimodal", RejectionRates::run);

    private static final int PROPOSALS = 40_000;
    private static final double[] WIDTHS = {1.2, 1.5, 2};

    private RejectionRates() {}

    static Findings run(SplittableRandom seeds) {
        Table table = new Table("rejection", "Proposals kept, of 40,000");
        for (int d : new int[] {1, 2, 4, 8, 12, 16, 24, 32}) {
            table.row("dimension", d);
            for (double width : WIDTHS) {
                Rejection rejection = Rejection.of(Reference.normal(d, width), d * Math.log(width));
                Draws kept = Sampling.of(Targets.gaussian(d))
                        .using(rejection.proposals(PROPOSALS))
                        .draws(PROPOSALS)
                        .seed(seeds.nextLong())
                        .run();
                table.put("σ = " + width, kept.drawCount())
                        .put("expected at " + width, PROPOSALS * Math.pow(width, -d));
            }
        }
        Chart chart = Chart.of("N(0, I) from proposals N(0, σ²I)", "dimension d", "share of proposals kept")
                .logY()
                .yRange(1e-6, 1)
                .size(760, 400);
        for (double width : WIDTHS) {
            double[] shares = Arrays.stream(table.column("σ = " + width))
                    .map(count -> count / PROPOSALS)
                    .toArray();
            chart = chart.add(Series.points("σ = " + width, table.column("dimension"), shares))
                    .add(Series.curve(width == 2 ? "theory, σ^(−d)" : "", d -> Math.pow(width, -d)));
        }
        return new Findings(chart, CAPTION, table);
    }
}
