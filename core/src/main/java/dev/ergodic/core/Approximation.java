package dev.ergodic.core;

import dev.ergodic.core.WeightedDraws.Design;
import dev.ergodic.core.WeightedDraws.Parts;
import dev.ergodic.diagnostics.Psis;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Draws from a simple law that was fitted to the target. The summary always says that they are approximate, and is not
 * {@link Summary#converged()} if the importance weights show that the fit is poor.
 */
public class Approximation extends Draws implements Starts {
    private static final int MOST_STARTS = 256;

    private final WeightedDraws weighted;
    private final IntFunction<double[]> positions;

    /**
     * Creates the result of a run.
     *
     * @param weighted draws from the fitted law, with their raw importance weights
     * @param resample whether to correct the draws by their smoothed weights
     * @param positions gives a new array with the coordinates of a draw
     * @param problems what the fit itself found
     */
    public Approximation(
            WeightedDraws weighted, boolean resample, IntFunction<double[]> positions, List<Problem> problems) {
        super(draws(weighted, resample, problems));
        this.weighted = weighted;
        this.positions = positions;
    }

    private static Draws draws(WeightedDraws weighted, boolean resample, List<Problem> ofTheFit) {
        Parts raw = weighted.parts();
        List<Problem> problems = new ArrayList<>(ofTheFit);
        problems.addAll(raw.problems());
        Psis psis = Psis.of(raw.logWeights());
        int count = weighted.drawCount();
        if (count > 0 && !psis.reliable()) {
            problems.add(Problem.failure(
                    String.format(
                            Locale.ROOT,
                            "Pareto k is %.2f, above %.2f: the approximation may be far from the target.",
                            psis.paretoK(),
                            Psis.threshold(count)),
                    "Use it only as a start, with startFrom, for an exact sampler such as Nuts."));
        }
        if (!resample || weighted.kishEss() == 0) {
            return new Draws(raw.names(), raw.values(), raw.constant(), problems, count, raw.run());
        }
        Parts smoothed = new Parts(
                raw.names(),
                raw.values(),
                psis.logWeights(),
                null,
                Design.PARTICLES,
                raw.evidence(),
                raw.constant(),
                problems,
                raw.run());
        return new WeightedDraws(smoothed).resample(count);
    }

    /** Returns the shape of the tail of the importance weights. Above 0.7 the fit cannot be vouched for. */
    public final double paretoK() {
        return weighted.paretoK();
    }

    /** Returns the draws of the fitted law with their importance weights, which also estimate the evidence. */
    public final WeightedDraws weighted() {
        return weighted;
    }

    /** Returns draws that were picked by weight without replacement, so that they differ however uneven the weights. */
    @Override
    public final List<double[]> startPositions() {
        KeyedRandom random = new KeyedRandom(seed()).rekey(Long.MIN_VALUE, 1);
        // Each draw arrives after an exponential wait whose rate is its weight.
        double[] logWaits = Arrays.stream(weighted.logWeights())
                .map(logWeight -> Math.log(Variates.exponential(random)) - logWeight)
                .toArray();
        return IntStream.range(0, logWaits.length)
                .filter(draw -> logWaits[draw] < Double.POSITIVE_INFINITY)
                .boxed()
                .sorted(Comparator.comparingDouble(draw -> logWaits[draw]))
                .limit(MOST_STARTS)
                .map(positions::apply)
                .toList();
    }

    @Override
    public String toString() {
        return "Approximation[" + drawCount() + " draws, " + names().size() + " variables]";
    }
}
