package dev.ergodic.samplers.independent;

import dev.ergodic.core.Context;
import dev.ergodic.core.Execution;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Sampler;
import dev.ergodic.core.Target;
import dev.ergodic.core.TemperingPath;
import dev.ergodic.core.Watch;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.internal.Require;
import java.util.Objects;
import java.util.Optional;

/**
 * Importance sampling: draws from a proposal, weighted by the target's density over the proposal's. The mean weight is
 * an unbiased estimate of the target's integral. It makes 4000 draws unless told otherwise.
 *
 * <p>The proposal must cover the target, with tails at least as heavy; the verdict checks that by Pareto k. See
 * Agapiou, Papaspiliopoulos, Sanz-Alonso and Stuart (2017), "Importance sampling: intrinsic dimension and computational
 * cost".
 */
public final class Importance implements Sampler<LogDensity, WeightedDraws> {
    private final Reference proposal;

    private Importance(Reference proposal) {
        this.proposal = Objects.requireNonNull(proposal, "proposal");
    }

    /** Returns the sampler that draws from this proposal. */
    public static Importance of(Reference proposal) {
        return new Importance(proposal);
    }

    /** Returns the sampler that draws from a model's prior and weights by its likelihood. It suits few, weak data. */
    public static Sampler<TemperingPath<?>, WeightedDraws> fromPrior() {
        return new FromPrior();
    }

    @Override
    public Execution<WeightedDraws> start(Target<? extends LogDensity> model, Context context) {
        ProposalRatio.requireMatch(model, proposal);
        return new WeightedTrials(model, context, Trials.AS_ASKED) {
            @Override
            Trial newTrial(Watch watch) {
                ProposalRatio ratio = new ProposalRatio(watch.<LogDensity>wrap(model.evaluator()), proposal);
                return (_, random, x) -> {
                    proposal.draw(random, x);
                    return ratio.logAt(x);
                };
            }
        };
    }

    private record FromPrior() implements Sampler<TemperingPath<?>, WeightedDraws> {
        @Override
        public Execution<WeightedDraws> start(Target<? extends TemperingPath<?>> model, Context context) {
            Optional<String> defect = model.evaluator().referenceDefect();
            Require.that(defect.isEmpty(), "the prior cannot serve as a proposal: %s", defect.orElse(""));
            return new WeightedTrials(model, context, Trials.AS_ASKED) {
                @Override
                Trial newTrial(Watch watch) {
                    TemperingPath<?> path = model.evaluator();
                    return (_, random, x) -> {
                        watch.checkStop();
                        path.drawReference(random, x);
                        return watch.countDensity(path.logLikelihood(x), x);
                    };
                }
            };
        }
    }
}
