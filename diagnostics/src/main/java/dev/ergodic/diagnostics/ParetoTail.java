package dev.ergodic.diagnostics;

/** A generalised Pareto law of the excess over a threshold. A positive shape k means moments of order below 1/k only. */
record ParetoTail(double shape, double scale) {
    /** Fits sorted, positive excesses as Zhang and Stephens (2009) do, then shrinks the shape towards ½. */
    static ParetoTail fit(double[] excesses) {
        int count = excesses.length;
        double quartile = excesses[(int) (count / 4.0 + 0.5) - 1];
        int gridSize = 30 + (int) Math.sqrt(count);
        double[] grid = new double[gridSize];
        double[] logLikelihoods = new double[gridSize];
        for (int j = 0; j < gridSize; j++) {
            grid[j] = 1 / excesses[count - 1] + (1 - Math.sqrt(gridSize / (j + 0.5))) / (3 * quartile);
            double shape = quickShapeAt(grid[j], excesses);
            double profile = count * (Math.log(-grid[j] / shape) - shape - 1);
            logLikelihoods[j] = Double.isFinite(profile) ? profile : -Double.MAX_VALUE;
        }
        double[] posterior = LogWeights.normalize(logLikelihoods);
        double theta = 0;
        for (int j = 0; j < gridSize; j++) {
            theta += posterior[j] * grid[j];
        }
        double shape = shapeAt(theta, excesses);
        return new ParetoTail((count * shape + 5) / (count + 10), -shape / theta);
    }

    /** Returns the likeliest shape, given θ = −shape/scale. */
    private static double shapeAt(double theta, double[] excesses) {
        double sum = 0;
        for (double excess : excesses) {
            sum += Math.log1p(-theta * excess);
        }
        return sum / excesses.length;
    }

    /** Returns the same through products, which spare most logarithms, unless θ is so small that they would round it off. */
    private static double quickShapeAt(double theta, double[] excesses) {
        double reach = Math.abs(theta * excesses[excesses.length - 1]);
        if (!(reach > 1e-3 && reach < 1e100)) {
            return shapeAt(theta, excesses);
        }
        double sum = 0;
        double product = 1;
        for (double excess : excesses) {
            product *= 1 - theta * excess;
            if (product > 1e100 || product < 1e-100) {
                sum += Math.log(product);
                product = 1;
            }
        }
        return (sum + Math.log(product)) / excesses.length;
    }

    double quantile(double probability) {
        double exponential = -Math.log1p(-probability);
        return scale * (shape == 0 ? exponential : Math.expm1(shape * exponential) / shape);
    }
}
