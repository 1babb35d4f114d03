package dev.ergodic.samplers.slice;

import dev.ergodic.core.Archive;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import java.util.Arrays;
import org.apache.commons.rng.UniformRandomProvider;
import org.jspecify.annotations.Nullable;

/** One elliptical slice update, about a given normal law or a learned t law. */
final class EllipseKernel implements Kernel {
    private static final int FREEDOM = 4;
    private static final int AXES_PER_WARMUP_STEP = 3;
    /** The centre is a mean that weighs the nth point by this power of n, so that it forgets the start. */
    private static final int FORGETTING = 2;

    private final LogDensity density;
    private final Tuning tuning;
    private final Kernel alongAxes;
    private final boolean learned;
    private final double[] centre;
    private final double[] offset;
    private final double[] white;
    private final double[] noise;
    private final double[] partner;
    private final double[] trial;
    private long seen;

    EllipseKernel(LogDensity density, Tuning tuning, double @Nullable [] mean) {
        this.density = density;
        this.tuning = tuning;
        alongAxes = Slice.defaults().kernel(density, tuning);
        learned = mean == null;
        centre = mean == null ? new double[density.dimension()] : mean.clone();
        offset = new double[centre.length];
        white = new double[centre.length];
        noise = new double[centre.length];
        partner = new double[centre.length];
        trial = new double[centre.length];
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        slice(point, random, stats);
        if (learned && tuning.phase() != Tuning.Phase.SAMPLING) {
            // An ellipse must suit the narrowest direction, so on its own it would never show how wide the others are.
            if (random.nextInt(centre.length) < AXES_PER_WARMUP_STEP) {
                alongAxes.step(point, random, stats);
            }
            double weight = (FORGETTING + 1.0) / (FORGETTING + ++seen);
            for (int i = 0; i < centre.length; i++) {
                centre[i] += weight * (point.position()[i] - centre[i]);
            }
        }
    }

    @Override
    public void persist(Archive archive) {
        archive.carry(centre);
        seen = archive.carry(seen);
    }

    private void slice(Point point, UniformRandomProvider random, Stats stats) {
        double here = point.logDensity(density);
        Vectors.copy(point.position(), offset);
        Vectors.addScaled(offset, -1, centre);
        tuning.metric().whiten(offset, white);
        double squaredRadius = Vectors.dot(white, white);
        // A t law is a mixture of normal laws, of which one is drawn given the point.
        double spread = learned ? Math.sqrt((FREEDOM + squaredRadius) / chiSquared(FREEDOM + white.length, random)) : 1;
        Variates.normals(random, noise);
        Arrays.fill(trial, 0);
        tuning.metric().step(trial, spread, noise, partner);
        double cross = spread * Vectors.dot(white, noise);
        double partnerSquared = spread * spread * Vectors.dot(noise, noise);

        double level = here - logLaw(squaredRadius) - Variates.exponential(random);
        double angle = 2 * Math.PI * random.nextDouble();
        double low = angle - 2 * Math.PI;
        double high = angle;
        for (int shrink = 0; shrink < SliceKernel.MOST_SHRINKS; shrink++) {
            double cos = Math.cos(angle);
            double sin = Math.sin(angle);
            for (int i = 0; i < trial.length; i++) {
                trial[i] = point.position()[i] + (cos - 1) * offset[i] + sin * partner[i];
            }
            double there = density.logDensity(trial);
            if (there - logLaw(cos * cos * squaredRadius + 2 * cos * sin * cross + sin * sin * partnerSquared)
                    >= level) {
                if (there == here && Arrays.equals(trial, point.position())) {
                    break;
                }
                point.moveTo(trial, there);
                return;
            }
            if (angle < 0) {
                low = angle;
            } else {
                high = angle;
            }
            angle = low + (high - low) * random.nextDouble();
        }
        stats.report(SliceKernel.COLLAPSED);
    }

    private double logLaw(double squaredRadius) {
        return learned ? -(FREEDOM + white.length) / 2.0 * Math.log1p(squaredRadius / FREEDOM) : -squaredRadius / 2;
    }

    private static double chiSquared(int freedom, UniformRandomProvider random) {
        double sum = freedom % 2 == 0 ? 0 : Math.pow(Variates.normal(random), 2);
        for (int pair = 0; pair < freedom / 2; pair++) {
            sum += 2 * Variates.exponential(random);
        }
        return sum;
    }
}
