package dev.ergodic.model.internal.family;

import dev.ergodic.model.internal.expr.GammaPasses;
import java.util.function.DoubleUnaryOperator;
import org.apache.commons.numbers.gamma.LogGamma;
import org.apache.commons.rng.UniformRandomProvider;

/**
 * Poisson and binomial draws that need no set-up, since in a prediction every row has a law of its own.
 *
 * <p>Small counts are found by inversion. Others come from the transformed rejection of Hörmann (1993), "The
 * transformed rejection method for generating Poisson random variables" and "The generation of binomial random
 * variates", whose time does not grow with the mean.
 */
final class CountDraws {
    /** Below this mean, inversion is the quicker. */
    private static final double FEW = 20;

    private CountDraws() {}

    static double poisson(UniformRandomProvider random, double mean) {
        if (!Double.isFinite(mean)) {
            return mean;
        }
        if (mean < FEW) {
            return invert(random, Math.exp(-mean), mean, 0);
        }
        double b = 0.931 + 2.53 * Math.sqrt(mean);
        Hat hat = new Hat(-0.059 + 0.02483 * b, b, mean + 0.43, 0.9277 - 3.6224 / (b - 2), 1.1239 + 1.1328 / (b - 3.4));
        return hat.draw(random, Double.POSITIVE_INFINITY, count -> logPoisson(count, mean));
    }

    static double binomial(UniformRandomProvider random, double trials, double chance) {
        if (!(chance > 0 && chance < 1)) {
            return chance * trials;
        }
        if (chance > 0.5) {
            return trials - binomial(random, trials, 1 - chance);
        }
        double mean = trials * chance;
        if (mean < FEW) {
            double odds = chance / (1 - chance);
            return invert(random, Math.exp(trials * Math.log1p(-chance)), odds * trials, odds);
        }
        double sd = Math.sqrt(mean * (1 - chance));
        double b = 1.15 + 2.53 * sd;
        Hat hat = new Hat(-0.0873 + 0.0248 * b + 0.01 * chance, b, mean + 0.5, 0.92 - 4.2 / b, (2.83 + 5.1 / b) * sd);
        double mode = Math.floor(mean + chance);
        // The successes and the failures are as two Poisson counts, given their sum.
        return hat.draw(
                random,
                trials,
                count -> (logPoisson(count, mean) - logPoisson(mode, mean))
                        + (logPoisson(trials - count, trials - mean) - logPoisson(trials - mode, trials - mean)));
    }

    /** Walks up the CDF of a law in which P(k + 1) / P(k) = (first − fall·k) / (k + 1). */
    private static double invert(UniformRandomProvider random, double ofZero, double first, double fall) {
        double left = random.nextDouble();
        double count = 0;
        for (double mass = ofZero; left >= mass; count++) {
            left -= mass;
            mass *= (first - fall * count) / (count + 1);
            if (!(mass > 0)) {
                break;
            }
        }
        return count;
    }

    /** Stirling's series, arranged so that nothing large cancels. */
    private static double logPoisson(double count, double mean) {
        if (count < GammaPasses.SHIFT) {
            return count * Math.log(mean) - mean - LogGamma.value(count + 1);
        }
        double gap = count - mean;
        return gap
                - count * Math.log1p(gap / mean)
                - 0.5 * Math.log(2 * Math.PI * count)
                - GammaPasses.stirling(1 / count);
    }

    /** The constants of the transformation, the height below which its middle always accepts, and its scale. */
    private record Hat(double a, double b, double centre, double certain, double scale) {
        double draw(UniformRandomProvider random, double most, DoubleUnaryOperator logMass) {
            while (true) {
                double u = random.nextDouble() - 0.5;
                double height = random.nextDouble();
                double edge = 0.5 - Math.abs(u);
                double count = Math.floor((2 * a / edge + b) * u + centre);
                if (edge >= 0.07 && height <= certain) {
                    return count;
                }
                if (count >= 0
                        && count <= most
                        && Math.log(height * scale / (a / (edge * edge) + b)) <= logMass.applyAsDouble(count)) {
                    return count;
                }
            }
        }
    }
}
