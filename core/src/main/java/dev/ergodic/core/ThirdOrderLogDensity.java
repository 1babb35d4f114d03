package dev.ergodic.core;

/** A log density with third derivatives, given as a contraction so that no tensor is ever stored. */
public interface ThirdOrderLogDensity extends HessianLogDensity {
    /** Sets {@code result[k]} to Σᵢⱼ {@code weights[i][j]}·∂ᵢ∂ⱼ∂ₖ log p(x), for symmetric weights. */
    void contractThirdDerivatives(double[] x, double[][] weights, double[] result);
}
