package dev.ergodic.samplers.hamiltonian;

import dev.ergodic.core.GradientLogDensity;
import dev.ergodic.core.Variates;
import dev.ergodic.core.chain.Kernel;
import dev.ergodic.core.chain.Metric;
import dev.ergodic.core.chain.Point;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.core.chain.Tuning;
import org.apache.commons.rng.UniformRandomProvider;

/** One chain's Barker transition, in the metric's whitened coordinates. */
final class BarkerKernel implements Kernel {
    private static final double HUGE = 1e200;

    private final GradientLogDensity density;
    private final Tuning tuning;
    private final double[] slope;
    private final double[] move;
    /** 1 + exp(−|move·slope|) at the start, which serves both to choose the sign and in the ratio. */
    private final double[] startFactors;

    private final PhasePoint proposal;

    BarkerKernel(GradientLogDensity density, Tuning tuning) {
        this.density = density;
        this.tuning = tuning;
        slope = new double[density.dimension()];
        move = new double[slope.length];
        startFactors = new double[slope.length];
        proposal = new PhasePoint(slope.length);
    }

    @Override
    public void step(Point point, UniformRandomProvider random, Stats stats) {
        Metric metric = tuning.metric();
        metric.whitenGradient(point.gradient(density), slope);
        for (int i = 0; i < move.length; i++) {
            double uphill = Math.copySign(tuning.stepSize() * Variates.normal(random), slope[i]);
            startFactors[i] = 1 + Math.exp(-uphill * slope[i]);
            move[i] = Math.copySign(1, 1 - random.nextDouble() * startFactors[i]) * uphill;
        }
        metric.step(point.position(), 1, move, proposal.position);
        proposal.logDensity = density.logDensityAndGradient(proposal.position, proposal.gradient);
        metric.whitenGradient(proposal.gradient, proposal.whiteGradient);
        if (stats.accept(proposal.logDensity - point.logDensity(density) + logHastingsRatio(), random)) {
            proposal.storeIn(point);
        }
    }

    /** Uses log(1 + eᵗ) = max(t, 0) + log(1 + exp(−|t|)), which cannot overflow, and takes the logs in bulk. */
    private double logHastingsRatio() {
        double sum = 0;
        double product = 1;
        for (int i = 0; i < move.length; i++) {
            double there = move[i] * proposal.whiteGradient[i];
            sum += Math.max(-move[i] * slope[i], 0) - Math.max(there, 0);
            product *= startFactors[i] / (1 + Math.exp(-Math.abs(there)));
            if (product > HUGE || product < 1 / HUGE) {
                sum += Math.log(product);
                product = 1;
            }
        }
        return sum + Math.log(product);
    }
}
