package dev.ergodic.samplers.tempering;

import dev.ergodic.core.Context;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Target;
import dev.ergodic.core.WeightedDraws;
import java.util.List;

/** What SMC and nested sampling share in making a result. */
final class Reports {
    private Reports() {}

    /** Returns the result of a run that stopped before it had reached the target. */
    static WeightedDraws none(Context context, List<Problem> problems, RunRecord run) {
        return new WeightedDraws(new WeightedDraws.Parts(
                context.keptNames(),
                new double[context.keptNames().size()][0],
                new double[0],
                null,
                WeightedDraws.Design.PARTICLES,
                WeightedDraws.Evidence.refused("the run stopped before it reached the target"),
                context.keptConstants(),
                problems,
                run));
    }

    static SamplingException noLikelihood(int draws, double[] example, Target<?> target) {
        return new SamplingException(
                "The likelihood is zero or NaN at all " + draws + " draws from the prior or reference: move that"
                        + " closer to the target"
                        + target.explainNonFinite(example)
                                .map(term -> "; " + term)
                                .orElse(""),
                0,
                0,
                example,
                null);
    }
}
