package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.HessianLogDensity;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Variates;
import dev.ergodic.core.Vectors;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/** One chain's H2MC transition. The proposal is a product of normals along the eigenvectors of the Hessian. */
final class H2mcKernel implements Kernel {
    private final Tuning tuning;
    private final RunObserver observer;
    private final double spreadLimit;
    private final Curvature curvature;
    private final double[] means;
    /** The reciprocals of the standard deviations. */
    private final double[] sharpness;

    private final double[] components;
    private final double[] move;

    H2mcKernel(HessianLogDensity density, Tuning tuning, double spreadLimit) {
        this.tuning = tuning;
        observer = RunObserver.of(density);
        this.spreadLimit = spreadLimit;
        curvature = new Curvature(density, tuning);
        means = new double[density.dimension()];
        sharpness = new double[means.length];
        components = new double[means.length];
        move = new double[means.length];
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        // Nothing is kept from the last step, since tempering or Gibbs sampling may have changed the density.
        Vectors.copy(point.position(), curvature.position);
        if (stats.accept(fitProposal() ? propose(point, random) : Double.NEGATIVE_INFINITY, random)) {
            point.moveTo(curvature.position, curvature.logDensity, curvature.gradient);
        }
    }

    /** Moves the curvature to a draw from the proposal, and returns the log of the Hastings ratio. */
    private double propose(Point point, UniformRandomProvider random) {
        for (int k = 0; k < means.length; k++) {
            components[k] = means[k] + Variates.normal(random) / sharpness[k];
        }
        if (observer.active()) {
            double[] centre = new double[means.length];
            curvature.combine(means, move);
            tuning.metric().step(point.position(), 1, move, centre);
            observer.shaped(centre, curvature.covariance(k -> 1 / (sharpness[k] * sharpness[k])));
        }
        double forwards = curvature.logDensity + logProposalDensity(1);
        curvature.combine(components, move);
        tuning.metric().step(point.position(), 1, move, curvature.position);
        if (!fitProposal()) {
            return Double.NEGATIVE_INFINITY;
        }
        curvature.project(move, components);
        return curvature.logDensity + logProposalDensity(-1) - forwards;
    }

    /** Works in precisions, which stay finite as a curvature passes through zero. */
    private boolean fitProposal() {
        if (!curvature.evaluate()) {
            return false;
        }
        double time = Math.min(tuning.stepSize(), Math.PI / 2);
        double cos = Math.cos(time);
        double sin = Math.sin(time);
        double sinh = Math.sinh(time);
        double cosh = Math.sqrt(1 + sinh * sinh);
        double limit = spreadLimit * sin;
        curvature.project(curvature.whiteGradient, means);
        for (int k = 0; k < means.length; k++) {
            double value = curvature.values[k];
            double precision = (value >= 0 ? value / (sin * sin) : -value / (sinh * sinh)) + 1 / (limit * limit);
            means[k] /= (1 + (value >= 0 ? cos : cosh)) * precision;
            sharpness[k] = Math.sqrt(precision);
        }
        return true;
    }

    private double logProposalDensity(int direction) {
        double sum = 0;
        for (int k = 0; k < means.length; k++) {
            double z = (direction * components[k] - means[k]) * sharpness[k];
            sum += Math.log(sharpness[k]) - z * z / 2;
        }
        return sum;
    }
}
