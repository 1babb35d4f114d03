package dev.ergodic.targets;

import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Target;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.internal.Require;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tests a sampler against a target whose truth is known. It needs no test framework:
 *
 * <pre>{@code
 * SamplerCheck.of(mySampler, Targets.skewed(20)).run().assertPassed();
 * }</pre>
 *
 * <p>{@link CheckReport.Part} lists the four tests. A correct sampler fails with probability about {@link
 * #falseAlarmRate}, provided that it mixes on the target. Immutable: each method returns a changed copy.
 */
public final class SamplerCheck {
    private static final int DEFAULT_STEPS = 1_000_000;
    private static final int DEFAULT_DRAWS = 20_000;
    private static final double DEFAULT_FALSE_ALARM_RATE = 1e-5;

    private final Subject<?> subject;
    private final int steps;
    private final long seed;
    private final double falseAlarmRate;

    private record Subject<T extends LogDensity>(
            KnownTarget<T> target,
            Function<Target<T>, Plan<?>> planner,
            @Nullable ChainSampler<? super T> sampler) {}

    private SamplerCheck(Subject<?> subject, int steps, long seed, double falseAlarmRate) {
        Require.that(!subject.target().statistics().isEmpty(), "%s has no statistic to check", subject.target());
        this.subject = subject;
        this.steps = steps;
        this.seed = seed;
        this.falseAlarmRate = falseAlarmRate;
    }

    /** Prepares all four tests of a Markov chain sampler. */
    public static <T extends LogDensity> SamplerCheck of(ChainSampler<? super T> sampler, KnownTarget<T> target) {
        Objects.requireNonNull(sampler, "sampler");
        Subject<T> subject = new Subject<>(target, stand -> Sampling.of(stand).using(sampler), sampler);
        return new SamplerCheck(subject, DEFAULT_STEPS, 1, DEFAULT_FALSE_ALARM_RATE);
    }

    /**
     * Prepares the long-run and thread tests of a method that has no single kernel, such as importance sampling or
     * tempering. The error bars are the method's own, so they are tested too.
     *
     * @param planner plans a run on a stand-in for the target, whose variables are its test statistics; the check sets
     *     the draws, seed and threads
     */
    public static <T extends LogDensity> SamplerCheck ofPlan(
            Function<Target<T>, Plan<?>> planner, KnownTarget<T> target) {
        Objects.requireNonNull(planner, "planner");
        return new SamplerCheck(new Subject<>(target, planner, null), DEFAULT_DRAWS, 1, DEFAULT_FALSE_ALARM_RATE);
    }

    /**
     * Sets the steps that each of the two statistical tests makes. The default, a million, shows a 2% error of scale in
     * a random walk. For {@link #ofPlan} this is the plan's {@code draws}, by default 20,000.
     */
    public SamplerCheck steps(int count) {
        return new SamplerCheck(subject, Require.atLeast("steps", count, 1000), seed, falseAlarmRate);
    }

    /** Sets the seed. The default is 1, so a check always gives the same report. */
    public SamplerCheck seed(long value) {
        return new SamplerCheck(subject, steps, value, falseAlarmRate);
    }

    /**
     * Sets the chance that a correct sampler fails, by default 1e-5. It is shared equally among all comparisons, each of
     * which takes an average of many draws to be near normal.
     */
    public SamplerCheck falseAlarmRate(double rate) {
        return new SamplerCheck(subject, steps, seed, Require.fraction("falseAlarmRate", rate));
    }

    /** Runs the tests. An exception from the sampler passes through. */
    public CheckReport run() {
        return run(subject);
    }

    private <T extends LogDensity> CheckReport run(Subject<T> checked) {
        KnownTarget<T> target = checked.target();
        ChainSampler<? super T> sampler = checked.sampler();
        Plan<?> plan = checked.planner().apply(new StatisticsTarget<>(target)).seed(seed);
        int statistics = target.statistics().size();
        double rateOfEach = falseAlarmRate / (sampler == null ? statistics : 2 * statistics + 1);
        PlanTests planTests = new PlanTests(target, plan, seed, rateOfEach);
        List<CheckReport.Finding> findings = new ArrayList<>();
        if (sampler == null) {
            findings.add(planTests.longRun(steps, 1));
            findings.add(planTests.threads(plan.draws(Math.min(steps, 2000))));
        } else {
            KernelTests kernelTests = KernelTests.afterWarmup(sampler, target, seed);
            findings.add(kernelTests.invariance(steps, rateOfEach));
            findings.add(planTests.longRunOfChains(steps));
            findings.add(planTests.threads(plan.warmup(100).draws(50)));
            findings.add(kernelTests.allocation(Math.min(steps / 10, 2000)));
        }
        return new CheckReport(target.name(), falseAlarmRate, findings);
    }
}
