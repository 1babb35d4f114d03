package dev.ergodic.samplers.independent;

import dev.ergodic.core.Context;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.WeightedDraws.Design;
import dev.ergodic.core.WeightedDraws.Evidence;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Trials that all count, each with a weight. By default they are independent importance draws. */
abstract class WeightedTrials extends Trials<WeightedDraws> {
    WeightedTrials(Target<?> target, Context context, int wanted) {
        super(target, context, wanted, true);
    }

    @Override
    public WeightedDraws result(RunRecord run) {
        return result(count(), null, Design.IMPORTANCE, Evidence.ofReplicates(logWeights(0, count())), problems(), run);
    }

    final WeightedDraws result(
            int length,
            int @Nullable [] groups,
            Design design,
            Evidence evidence,
            List<Problem> problems,
            RunRecord run) {
        // Under an improper prior the integral exists, but its scale is arbitrary.
        Optional<String> defect =
                target.evaluator() instanceof TemperingPath<?> model ? model.referenceDefect() : Optional.empty();
        return new WeightedDraws(new WeightedDraws.Parts(
                context.keptNames(),
                values(length),
                logWeights(0, length),
                groups,
                design,
                defect.map(Evidence::refused).orElse(evidence),
                context.keptConstants(),
                problems,
                run));
    }
}
