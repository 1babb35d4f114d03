package dev.ergodic.examples.gallery;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Draws;
import dev.ergodic.core.Particles;
import dev.ergodic.core.Result;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.samplers.tempering.TemperedChains;
import dev.ergodic.targets.KnownTarget;
import java.util.function.DoubleSupplier;

/** What the library itself says of the draws so far. A figure that the result does not have is NaN. */
record Appraisal(
        double ess,
        long evaluations,
        double keptShare,
        double logZ,
        double logZError,
        double trueLogZ,
        double steinDiscrepancy,
        String verdict) {
    static Appraisal of(Result result, KnownTarget<?> target) {
        Summary summary = result.summary();
        double ess = summary.variables().stream()
                .mapToDouble(VariableSummary::essBulk)
                .min()
                .orElse(Double.NaN);
        double logZ = Double.NaN;
        double logZError = Double.NaN;
        if (result instanceof WeightedDraws weighted) {
            logZ = ifKnown(weighted::logEvidence);
            logZError = ifKnown(weighted::logEvidenceError);
        } else if (result instanceof TemperedChains tempered) {
            logZ = ifKnown(tempered::logEvidence);
            logZError = ifKnown(tempered::logEvidenceError);
        }
        // Of a method that is still on its way, the verdict would only say that it was stopped early.
        boolean judged = result.stopReason() != StopReason.RUNNING || (result instanceof Chains && !Double.isNaN(ess));
        return new Appraisal(
                ess,
                result.densityEvaluations() + result.gradientEvaluations(),
                result instanceof Draws draws ? draws.acceptanceRate() : Double.NaN,
                logZ,
                logZError,
                ifKnown(target::logZ),
                result instanceof Particles particles ? particles.steinDiscrepancy() : Double.NaN,
                judged ? summary.verdict() : "");
    }

    private static double ifKnown(DoubleSupplier figure) {
        try {
            return figure.getAsDouble();
        } catch (IllegalStateException unknown) {
            return Double.NaN;
        }
    }
}
