package dev.ergodic.benchmarks.accuracy;

import dev.ergodic.benchmarks.posteriors.Posterior;
import dev.ergodic.core.Chains;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What is known about one variable of a posterior, from a long and trusted run.
 *
 * @param name the variable, with indices that start at 0
 * @param mean its mean
 * @param sd its standard deviation
 * @param q5 its 5% quantile
 * @param q95 its 95% quantile
 * @param mcseMean the Monte Carlo error of {@code mean}
 * @param mcseSd the Monte Carlo error of {@code sd}
 * @param heavyTailed whether its tails are so heavy that the error of a standard deviation cannot be estimated
 */
public record ReferenceVariable(
        String name,
        double mean,
        double sd,
        double q5,
        double q95,
        double mcseMean,
        double mcseSd,
        boolean heavyTailed) {
    private static final Pattern INDEX = Pattern.compile("(?<=\\[)\\d+");
    private static final Map<String, String> HEAVY_TAILED =
            Map.of("irt_2pl-irt_2pl", "a[", "mcycle_gp-accel_gp", "lscale_sigma_1");

    /** The reference variables of a posterior. */
    public static List<ReferenceVariable> of(Posterior posterior) throws IOException {
        String heavy = HEAVY_TAILED.get(posterior.id());
        try (InputStream file = ReferenceVariable.class.getResourceAsStream(posterior.id() + ".csv")) {
            if (file == null) {
                throw new IOException("there is no reference summary of " + posterior.id());
            }
            return new String(file.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .skip(1)
                    .map(line -> parse(line, heavy))
                    .toList();
        }
    }

    /** The variables of a trusted fit, less constants such as the zeros of a triangular matrix. */
    public static List<ReferenceVariable> of(Chains fit) {
        return fit.summary().variables().stream()
                .filter(v -> v.sd() > 0)
                .map(v -> new ReferenceVariable(
                        v.name(), v.mean(), v.sd(), v.q5(), v.q95(), v.mcseMean(), v.mcseSd(), false))
                .toList();
    }

    private static ReferenceVariable parse(String line, @Nullable String heavy) {
        String[] cells = line.replace("\"", "").split(",", -1);
        String name = INDEX.matcher(cells[0]).replaceAll(index -> String.valueOf(Integer.parseInt(index.group()) - 1));
        double[] v =
                Arrays.stream(cells).skip(1).mapToDouble(Double::parseDouble).toArray();
        return new ReferenceVariable(name, v[0], v[1], v[2], v[3], v[4], v[5], heavy != null && name.startsWith(heavy));
    }

    /** The effective size of the reference run. */
    double ess() {
        return Math.pow(sd / mcseMean, 2);
    }
}
