package dev.ergodic.benchmarks.peers;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/**
 * One side's fits of one posterior, one for each seed.
 *
 * @param all the fits
 */
public record FitScores(List<FitScore> all) {
    /** The median of a figure over the seeds. */
    public double median(ToDoubleFunction<FitScore> figure) {
        return TableFigures.median(all.stream().mapToDouble(figure));
    }

    /** The divergences of each seed, such as {@code 0/2/0}, and a remark if any means were wrong. */
    public String remarks() {
        String divergences =
                all.stream().map(score -> String.valueOf(score.divergences())).collect(Collectors.joining("/"));
        long wrong = all.stream().filter(score -> !score.accurate()).count();
        return wrong == 0 ? divergences : divergences + "; wrong means in " + wrong;
    }
}
