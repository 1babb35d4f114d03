package dev.ergodic.core.internal.run;

import dev.ergodic.core.Plan;
import dev.ergodic.core.Problem;
import dev.ergodic.core.StopReason;
import dev.ergodic.core.Summary;
import dev.ergodic.core.VariableSummary;
import java.util.Optional;

/**
 * The stopping rule of {@link Plan#untilEss}. It looks at the draws only at counts on a fixed ladder, and skips the rungs
 * at which the last look gives no hope, so where a run stops depends on its draws and never on the clock.
 */
public final class EssRule {
    private static final int LOWEST_RUNG = 100;
    private static final int RUNGS_PER_DOUBLING = 6;
    /** An ESS from few draws is rough, so it is not trusted for a longer leap. */
    private static final int LONGEST_LEAP = 4;

    private EssRule() {}

    static int firstCheck(Settings settings) {
        return Math.min(settings.essCeiling, rungFrom((double) settings.essTarget / settings.chains));
    }

    /** Returns why to stop at the present goal, or else raises the goal. */
    public static Optional<StopReason> judge(Summary summary, boolean mixed, Settings settings, RunGoal goal) {
        double least = leastEss(summary);
        if (least >= settings.essTarget && mixed) {
            return Optional.of(StopReason.ESS_REACHED);
        }
        if (goal.count() >= settings.essCeiling) {
            return Optional.of(StopReason.DRAW_CEILING);
        }
        if (goal.count() >= goal.affordable()) {
            return Optional.of(StopReason.HEAP_LIMIT);
        }
        double growth = least >= settings.essTarget ? 1.25 : Math.min(LONGEST_LEAP, settings.essTarget / least);
        int next = rungFrom(Math.max(goal.count() + 1.0, growth * goal.count()));
        goal.set((int) Math.min(Math.min(next, settings.essCeiling), goal.affordable()));
        return Optional.empty();
    }

    /** Returns the problem of a run that ended before it had the ESS. */
    public static Problem shortfall(Settings settings, StopReason reason) {
        return Problem.warning(
                "The run ended before it had mixed to an ESS of " + settings.essTarget + ".",
                switch (reason) {
                    case DRAW_CEILING -> "Raise the ceiling of " + settings.essCeiling + " draws, or thin them.";
                    case HEAP_LIMIT -> "The heap is full: thin the draws, keep fewer variables, or raise -Xmx.";
                    default -> "Give it more time.";
                });
    }

    /** A variable without spread has no ESS. Whether it is stuck or meant to be constant is the verdict's business. */
    private static double leastEss(Summary summary) {
        double least = Double.POSITIVE_INFINITY;
        for (VariableSummary variable : summary.variables()) {
            if (variable.sd() != 0) {
                double ess = Math.min(variable.essBulk(), variable.essTail());
                least = Math.min(least, ess > 0 ? ess : 0);
            }
        }
        return least;
    }

    private static int rungFrom(double draws) {
        double rung = LOWEST_RUNG;
        for (int i = 1; rung < draws; i++) {
            rung = 2 * Math.rint(LOWEST_RUNG / 2.0 * StrictMath.pow(2, (double) i / RUNGS_PER_DOUBLING));
        }
        return (int) rung;
    }
}
