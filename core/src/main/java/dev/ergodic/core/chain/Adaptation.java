package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.internal.StepSizeTuner;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * The warm-up of a group of chains on one density. Each chain is observed after every step, on its own thread. At fixed
 * iterations they all meet and pool their draws into one metric, so each needs fewer.
 *
 * <p>Call {@link #begin} once a chain is at its start, {@link #observe} after each of its steps, and {@link #meet} when
 * all have made {@link #nextMeeting()} steps, until {@link #finished()}.
 */
public final class Adaptation implements Stateful {
    /** Stored draws stay within about this many bytes, whatever the heap. */
    private static final long DRAW_BUDGET = 24L << 20;

    private static final int SEGMENTS_IN_WINDOW = 8;
    private static final int MOST_STORED = 256;
    private static final int FEWEST_STORED = 4;
    /** Chains whose means differ by more than this have made too few independent draws to have seen the target. */
    private static final double DISAGREEMENT = 0.25;

    private final Warmup warmup;
    private final @Nullable MetricLearner learner;
    private final List<Chain> chains;
    private final int dimension;
    private final Schedule schedule;
    private final Caution caution;
    private final LengthTrial lengths;
    private final List<StepSizeTuner> tuners = new ArrayList<>();
    /** The stretches between meetings that are still of use, oldest first. The last is being filled. */
    private final List<Span> spans = new ArrayList<>();

    private record Span(int start, int end, List<Segment> segments) {}

    /** Prepares a warm-up of the given length, or of one that it chooses as it goes. */
    public Adaptation(Warmup warmup, List<Chain> chains, OptionalInt length) {
        this.warmup = warmup;
        this.chains = chains;
        learner = warmup.learner().orElse(null);
        dimension = chains.get(0).point().position().length;
        schedule = new Schedule(length, warmup, dimension, chains.size());
        caution = new Caution(warmup.targetAcceptance());
        lengths = new LengthTrial(chains);
        chains.forEach(chain -> tuners.add(new StepSizeTuner(warmup.targetAcceptance())));
        prepareNextSpan();
    }

    /** Returns whether warm-up is over. */
    public boolean finished() {
        return schedule.finished();
    }

    /** Returns the length of warm-up, which may still grow until it is over. */
    public int length() {
        return schedule.length();
    }

    /** Returns the number of steps after which the chains next meet. */
    public int nextMeeting() {
        return schedule.nextMeeting();
    }

    /** Lets a chain's kernel bring its start closer, and takes a first guess at the scales, from it or the gradient. */
    public void begin(int index) {
        Chain chain = chains.get(index);
        if (!schedule.settling() || !warmup.tunesStepSize()) {
            return;
        }
        Optional<Metric> guess = chain.kernel().approach(chain.point());
        double[] gradient = chain.point().knownGradient();
        if (learner != null && gradient != null) {
            double[] scales = new double[dimension];
            Arrays.setAll(scales, i -> gradient[i] == 0 ? 1 : 1 / Math.sqrt(Math.max(1e-20, Math.abs(gradient[i]))));
            chain.tuning().setMetric(guess.orElseGet(() -> Metric.diagonal(scales)));
        }
    }

    /** Learns from the step that a chain has just made. */
    public void observe(int index) {
        Chain chain = chains.get(index);
        if (schedule.extensible()) {
            lengths.observe(index);
        }
        if (warmup.tunesStepSize()) {
            tuners.get(index).update(chain.tuning(), chain.stats().acceptance());
        }
        Segment segment = spans.get(spans.size() - 1).segments().get(index);
        segment.add(chain.point(), chain.moved());
        segment.unstableSteps += chain.stats().unstable() ? 1 : 0;
    }

    /** Refits the metric, or at the last meeting fixes the step sizes. */
    public void meet() {
        meet(null);
    }

    /** Meets, and brings back any strays if the chains have just settled. */
    void meet(@Nullable Strays strays) {
        boolean wasSettling = schedule.settling();
        schedule.meet(climbing());
        if (strays != null && wasSettling && !schedule.settling()) {
            bringBack(strays);
        }
        Span latest = spans.get(spans.size() - 1);
        if (schedule.pooledAt(latest.start())) {
            caution.count(latest.segments());
            tuners.forEach(tuner -> tuner.aimAt(caution.targetAcceptance()));
        }
        if (finished()) {
            fixStepSizes();
        } else if (learner != null) {
            while (spans.size() > 1 && spans.get(0).start() + spans.get(0).end() < 2 * schedule.windowStart()) {
                spans.remove(0);
            }
            refit(learner);
        } else {
            spans.subList(0, spans.size() - 1).clear();
        }
        if (learner != null || schedule.settling()) {
            tuners.forEach(StepSizeTuner::restart);
        }
        prepareNextSpan();
    }

    @Override
    public void persist(Archive archive) {
        schedule.persist(archive);
        caution.persist(archive);
        for (int index = 0; index < chains.size(); index++) {
            tuners.get(index).persist(archive);
            lengths.persistShare(index, archive);
        }
        int count = archive.carry(spans.size());
        if (archive.restoring()) {
            spans.clear();
        }
        for (int i = 0; i < count; i++) {
            int start = archive.carry(archive.restoring() ? 0 : spans.get(i).start());
            int end = archive.carry(archive.restoring() ? 0 : spans.get(i).end());
            if (archive.restoring()) {
                spans.add(newSpan(start, end));
            }
            spans.get(i).segments().forEach(segment -> segment.persist(archive));
        }
    }

    /** Carries all that {@link #begin} and {@link #observe} read or change for one chain, so that it can step elsewhere. */
    void persistShare(int index, Archive archive) {
        schedule.persist(archive);
        tuners.get(index).persist(archive);
        lengths.persistShare(index, archive);
        if (!finished()) {
            if (spans.get(spans.size() - 1).start() != schedule.lastMeeting()) {
                spans.add(newSpan(schedule.lastMeeting(), schedule.nextMeeting()));
            }
            spans.get(spans.size() - 1).segments().get(index).persist(archive);
        }
    }

    private void bringBack(Strays strays) {
        // Only a metric that is learned from gradients measures a volume well from so few draws.
        if (learner == null || !warmup.usesGradient() || !warmup.tunesStepSize() || spans.size() < 2) {
            return;
        }
        double[] heights = spans.get(spans.size() - 1).segments().stream()
                .mapToDouble(segment -> segment.logDensities.mean[0])
                .toArray();
        int[] places = strays.bringBack(chains, heights);
        for (Span span : spans) {
            for (int index = 0; index < places.length; index++) {
                span.segments().set(index, span.segments().get(places[index]));
            }
        }
    }

    private void refit(MetricLearner metricLearner) {
        List<List<Segment>> histories = new ArrayList<>();
        for (int index = 0; index < chains.size(); index++) {
            histories.add(history(index));
        }
        // Until they have settled, the chains may be in regions of quite different shape.
        Metric pooled = null;
        if (!schedule.settling()) {
            Window window = new Window(histories);
            pooled = metricLearner.fit(window, chains.get(0).tuning().metric());
            if (schedule.atEndOfRound()) {
                boolean onTrial = lengths.endRound(window.variances(), schedule.mayExtend());
                if (schedule.mayExtend() && (onTrial || window.disagreement() > DISAGREEMENT)) {
                    schedule.extend();
                }
            }
        }
        for (int index = 0; index < chains.size(); index++) {
            Tuning tuning = chains.get(index).tuning();
            Metric metric = pooled != null
                    ? pooled
                    : metricLearner.fit(new Window(List.of(histories.get(index))), tuning.metric());
            if (warmup.tunesStepSize() && !warmup.usesGradient()) {
                tuning.setStepSize(tuning.stepSize() * shrinkage(tuning.metric(), metric));
            }
            tuning.setMetric(metric);
        }
    }

    /** Returns the factor that keeps a random walk's acceptance as it was when its metric changes. */
    private double shrinkage(Metric old, Metric replacement) {
        double sum = 0;
        for (int i = 0; i < dimension; i++) {
            sum += Math.pow(old.scale(i) / replacement.scale(i), 2);
        }
        return dimension > 0 && sum > 0 && Double.isFinite(sum) ? Math.sqrt(sum / dimension) : 1;
    }

    private List<Segment> history(int index) {
        List<Segment> segments = new ArrayList<>();
        spans.forEach(span -> segments.add(span.segments().get(index)));
        return segments;
    }

    /** In equilibrium the log density varies by about √(d/2), so a larger rise means that a chain is on its way. */
    private boolean climbing() {
        if (spans.size() < 2) {
            return true;
        }
        double noise = Math.sqrt(dimension / 2.0) + 1;
        for (int index = 0; index < chains.size(); index++) {
            Moments earlier = spans.get(spans.size() - 2).segments().get(index).logDensities;
            Segment latest = spans.get(spans.size() - 1).segments().get(index);
            if (latest.logDensities.mean[0] - earlier.mean[0] > 2 * noise || latest.moves == 0) {
                return true;
            }
        }
        return false;
    }

    /** Chains share the mean of their step sizes, which is less noisy, unless one has found it needs far less. */
    private void fixStepSizes() {
        if (!warmup.tunesStepSize()) {
            return;
        }
        double[] own = new double[chains.size()];
        Arrays.setAll(own, index -> tuners.get(index).settled(chains.get(index).tuning()));
        double shared = Math.exp(Arrays.stream(own).map(Math::log).average().orElseThrow());
        for (int index = 0; index < own.length; index++) {
            boolean alike = own[index] > shared / 2 && own[index] < shared * 2;
            chains.get(index).tuning().setStepSize(alike ? shared : own[index]);
        }
    }

    private void prepareNextSpan() {
        Tuning.Phase phase = finished()
                ? Tuning.Phase.SAMPLING
                : schedule.settling() ? Tuning.Phase.SETTLING : Tuning.Phase.LEARNING;
        chains.forEach(chain -> chain.tuning().setPhase(phase));
        if (finished()) {
            spans.clear();
        } else {
            spans.add(newSpan(schedule.lastMeeting(), schedule.nextMeeting()));
        }
    }

    private Span newSpan(int start, int end) {
        long affordable =
                DRAW_BUDGET / (2L * Double.BYTES * Math.max(1, dimension) * chains.size() * SEGMENTS_IN_WINDOW);
        int capacity = learner == null || !learner.needsDraws() || affordable < FEWEST_STORED
                ? 0
                : (int) Math.min(MOST_STORED, affordable);
        List<Segment> segments = new ArrayList<>();
        chains.forEach(chain -> segments.add(new Segment(dimension, warmup.usesGradient(), end - start, capacity)));
        return new Span(start, end, segments);
    }
}
