package dev.ergodic.diagnostics;

/**
 * The energy Bayesian fraction of missing information of a Hamiltonian chain. Below about 0.3, fresh momenta change
 * the energy too little for the chain to reach the tails. See Betancourt (2016), "Diagnosing suboptimal cotangent
 * disintegrations in Hamiltonian Monte Carlo".
 */
public final class Bfmi {
    private Bfmi() {}

    /** Returns Σ(Eₙ − Eₙ₋₁)²/Σ(Eₙ − Ē)² of one chain, or NaN if its energies are too few, constant or not finite. */
    public static double of(double[] energies) {
        double[] centred = new double[energies.length];
        Moments.centre(energies, Moments.unit(energies), centred);
        double jumps = 0;
        double spread = 0;
        for (int i = 0; i < centred.length; i++) {
            double jump = i == 0 ? 0 : centred[i] - centred[i - 1];
            jumps += jump * jump;
            spread += centred[i] * centred[i];
        }
        return jumps / spread;
    }
}
