package dev.ergodic.model.internal.expr;

/**
 * b₀ + a₁/(b₁ + a₂/(b₂ + …)) with its derivatives in two parameters, u and v. It is summed by Steed's method, as
 * the series of the changes from one convergent to the next.
 */
final class ContinuedFraction {
    static final int MAX_TERMS = 100_000;
    static final double EPSILON = 0x1p-53;

    private int terms;

    /** The denominator of the last convergent but one, over that of the last. */
    private double ratio;

    private double ratioU;
    private double ratioV;
    private double change;
    private double changeU;
    private double changeV;
    private double sum;
    private double sumU;
    private double sumV;

    /** Starts from b₀ and its derivatives. */
    ContinuedFraction(double b, double bU, double bV) {
        sum = b;
        sumU = bU;
        sumV = bV;
    }

    /** Takes in the next numerator and denominator, each with its derivatives. */
    void add(double a, double aU, double aV, double b, double bU, double bV) {
        double carried = a * ratio;
        double carriedU = aU * ratio + a * ratioU;
        double carriedV = aV * ratio + a * ratioV;
        ratio = 1 / (b + carried);
        ratioU = -(bU + carriedU) * ratio * ratio;
        ratioV = -(bV + carriedV) * ratio * ratio;
        if (terms++ == 0) {
            change = a * ratio;
            changeU = aU * ratio + a * ratioU;
            changeV = aV * ratio + a * ratioV;
        } else {
            double factor = -carried * ratio;
            changeU = factor * changeU - (carriedU * ratio + carried * ratioU) * change;
            changeV = factor * changeV - (carriedV * ratio + carried * ratioV) * change;
            change *= factor;
        }
        sum += change;
        sumU += changeU;
        sumV += changeV;
    }

    boolean needsMore() {
        return terms == 0 || (terms < MAX_TERMS && isChanging());
    }

    /** A whole shape ends a fraction, but not its derivatives. */
    private boolean isChanging() {
        return Math.abs(change) > EPSILON * Math.abs(sum)
                || Math.abs(changeU) > 64 * EPSILON * Math.abs(sumU)
                || Math.abs(changeV) > 64 * EPSILON * Math.abs(sumV);
    }

    /** Returns NaN unless it has converged. */
    double value() {
        return isChanging() ? Double.NaN : sum;
    }

    double slopeOfLogInU() {
        return sumU / value();
    }

    double slopeOfLogInV() {
        return sumV / value();
    }
}
