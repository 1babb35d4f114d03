package dev.ergodic.model.internal.expr;

/** The Gauss–Legendre rule on (0, 1). */
final class GaussRule {
    private static final int NEWTON_STEPS = 6;

    private final double[] nodes;
    private final double[] weights;

    GaussRule(int size) {
        nodes = new double[size];
        weights = new double[size];
        for (int i = 0; i < size; i++) {
            double root = Math.cos(Math.PI * (i + 0.75) / (size + 0.5));
            double slope = 0;
            for (int step = 0; step < NEWTON_STEPS; step++) {
                double legendre = root;
                double previous = 1;
                for (int degree = 2; degree <= size; degree++) {
                    double next = ((2 * degree - 1) * root * legendre - (degree - 1) * previous) / degree;
                    previous = legendre;
                    legendre = next;
                }
                slope = size * (previous - root * legendre) / ((1 - root) * (1 + root));
                root -= legendre / slope;
            }
            nodes[i] = (1 - root) / 2;
            weights[i] = 1 / ((1 - root) * (1 + root) * slope * slope);
        }
    }

    int size() {
        return nodes.length;
    }

    double node(int i) {
        return nodes[i];
    }

    double weight(int i) {
        return weights[i];
    }
}
