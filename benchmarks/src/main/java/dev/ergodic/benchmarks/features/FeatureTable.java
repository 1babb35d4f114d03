package dev.ergodic.benchmarks.features;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;

/** The lines in which measurements are printed. */
public enum FeatureTable {
    PLAIN("%-34s %20s %10s %10s %7s %7s %s"),
    MARKDOWN("| `%s` | %s | %s | %s | %s | %s | %s |");

    private final String layout;

    FeatureTable(String layout) {
        this.layout = layout;
    }

    /** Returns the lines above the rows. */
    public List<String> header() {
        String titles = line("feature", "usual size", "ms", "ms at 10x", "ratio", "needed", "");
        return switch (this) {
            case PLAIN -> List.of(titles);
            case MARKDOWN -> List.of(titles.replace("`", ""), "|---|---|--:|--:|--:|--:|---|");
        };
    }

    /** Returns the line of one feature. */
    public String row(Measurement found) {
        Feature feature = found.feature();
        String usual = figure(found.usual().millis());
        return feature.growth() == Growth.NONE
                ? line(feature.name(), "", usual, "", "", "", "")
                : line(
                        feature.name(),
                        String.format(Locale.ROOT, "%,d %s", feature.size(), feature.unit()),
                        usual,
                        figure(found.large().millis()),
                        figure(found.ratio()),
                        figure(found.neededRatio()),
                        found.growsTooFast() ? "grows too fast" : "");
    }

    private String line(Object... cells) {
        return layout.formatted(cells).stripTrailing();
    }

    /** Two digits, since the third is noise. */
    private static String figure(double value) {
        if (!Double.isFinite(value)) {
            return "?";
        }
        BigDecimal rounded = new BigDecimal(value, new MathContext(2));
        return String.format(Locale.ROOT, "%,." + Math.max(0, rounded.scale()) + "f", rounded);
    }
}
