package dev.ergodic.model;

import org.apache.commons.rng.UniformRandomProvider;

/**
 * Starts a parameter where its prior says, if the prior is narrow enough to say anything. A chain that starts far from
 * an informative prior may fall onto a minor peak on its way. A draw from a vague prior would be a worse start still.
 */
final class PriorStart {
    private static final int DRAWS = 4;
    /** As wide as the range that starts otherwise have. */
    private static final double WIDEST = 4;

    private PriorStart() {}

    /** Moves each coordinate that has a narrow prior of its own to a random place between a few draws from it. */
    static void narrow(ModelGraph graph, UniformRandomProvider random, double[] position) {
        Placement placement = new Placement(graph);
        for (int index = 0; index < graph.parameters.size(); index++) {
            Parameter parameter = graph.parameters.get(index);
            double[][] draws = standsAlone(parameter) ? draws(placement, index, random, position) : new double[0][];
            for (int i = 0; draws.length > 0 && i < draws[0].length; i++) {
                double lowest = Double.POSITIVE_INFINITY;
                double highest = Double.NEGATIVE_INFINITY;
                for (double[] draw : draws) {
                    lowest = Math.min(lowest, draw[i]);
                    highest = Math.max(highest, draw[i]);
                }
                if (highest - lowest <= WIDEST) {
                    position[parameter.offset() + i] = lowest + (highest - lowest) * random.nextDouble();
                }
            }
        }
    }

    /** Returns none for a user's family that cannot draw. */
    private static double[][] draws(Placement placement, int index, UniformRandomProvider random, double[] position) {
        try {
            double[][] draws = new double[DRAWS][];
            for (int i = 0; i < DRAWS; i++) {
                draws[i] = placement.drawCoordinates(index, random, position);
            }
            return draws;
        } catch (UnsupportedOperationException _) {
            return new double[0][];
        }
    }

    private static boolean standsAlone(Parameter parameter) {
        for (Expr argument : parameter.prior().arguments()) {
            if (!argument.node().isConstant()) {
                return false;
            }
        }
        return parameter.prior().family().isProper() && parameter.constraint().isFixed();
    }
}
