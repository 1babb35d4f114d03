package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.samplers.internal.Lbfgs;
import dev.ergodic.samplers.internal.Rows;
import dev.ergodic.samplers.internal.Spectrum;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.rng.UniformRandomProvider;

/** A normal law whose covariance is that of a {@link Metric}, so that its cost is linear in the dimension. */
final class LowRankNormal implements Reference {
    private final double[] mean;
    private final Metric metric;
    private final double logPeak;

    private LowRankNormal(double[] mean, Metric metric) {
        this.mean = mean;
        this.metric = metric;
        double logVolume = 0;
        for (int i = 0; i < mean.length; i++) {
            logVolume += Math.log(metric.scale(i)) + (i < metric.rank() ? Math.log(metric.stretch(i)) : 0);
        }
        logPeak = -logVolume - mean.length * Math.log(2 * Math.PI) / 2;
    }

    static LowRankNormal standard(int dimension) {
        return new LowRankNormal(new double[dimension], Metric.identity(dimension));
    }

    /** Returns the law of the quadratic that L-BFGS now takes the log density for, unless rounding has spoilt it. */
    static Optional<LowRankNormal> believedBy(Lbfgs climb) {
        double[] scales = Arrays.stream(climb.variances()).map(Math::sqrt).toArray();
        double[] mean =
                climb.timesCovariance(Objects.requireNonNull(climb.point().knownGradient()));
        Vectors.addScaled(mean, 1, climb.point().position());
        // In scaled coordinates the covariance is the identity, except in the span of the steps and gradient changes.
        double[][] basis = Rows.orthonormalise(climb.pairs().stream()
                .flatMap(pair -> Stream.of(over(pair.step(), scales), times(pair.gradientFall(), scales)))
                .toArray(double[][]::new));
        if (basis.length == 0 || Vectors.firstNonFinite(mean) >= 0) {
            return Optional.empty();
        }
        double[][] within = new double[basis.length][basis.length];
        for (int i = 0; i < basis.length; i++) {
            double[] image = over(climb.timesCovariance(over(basis[i], scales)), scales);
            for (int j = 0; j <= i; j++) {
                within[i][j] = Vectors.dot(image, basis[j]);
                within[j][i] = within[i][j];
            }
        }
        return Spectrum.of(within)
                .filter(Spectrum::positive)
                .map(spectrum -> new LowRankNormal(
                        mean,
                        Metric.lowRank(
                                scales,
                                Rows.times(spectrum.vectors(), basis),
                                Arrays.stream(spectrum.values()).map(Math::sqrt).toArray())));
    }

    private static double[] times(double[] vector, double[] scales) {
        double[] product = new double[vector.length];
        Arrays.setAll(product, i -> vector[i] * scales[i]);
        return product;
    }

    private static double[] over(double[] vector, double[] scales) {
        double[] quotient = new double[vector.length];
        Arrays.setAll(quotient, i -> vector[i] / scales[i]);
        return quotient;
    }

    @Override
    public int dimension() {
        return mean.length;
    }

    @Override
    public double logDensity(double[] x) {
        double[] displacement = x.clone();
        Vectors.addScaled(displacement, -1, mean);
        double[] white = new double[x.length];
        metric.whiten(displacement, white);
        return logPeak - Vectors.dot(white, white) / 2;
    }

    @Override
    public void draw(UniformRandomProvider random, double[] x) {
        double[] white = new double[x.length];
        Variates.normals(random, white);
        metric.step(mean, 1, white, x);
    }

    /** Saves this law and returns it, or returns the one that the archive restores. */
    LowRankNormal carriedBy(Archive archive) {
        double[] centre = mean.clone();
        archive.carry(centre);
        return new LowRankNormal(centre, metric.carriedBy(archive));
    }
}
