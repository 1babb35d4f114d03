package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Context;
import dev.ergodic.core.DrawGoal;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Tally;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Keeps the draws that one chain makes after warm-up, thinned and in natural units. */
@SuppressWarnings("EnumOrdinal") // Ordinals only index arrays in memory; checkpoints hold names.
public final class Recorder implements Stateful {
    private static final int DEFAULT_DRAWS = 1000;
    private static final int FIRST_CAPACITY = 1024;
    private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;
    private static final Statistic[] STATISTICS = Statistic.values();

    private final int chainIndex;
    private final String seriesPrefix;
    private final int thin;
    private final boolean stores;
    /** Null for the draws of warm-up, whose number is not known beforehand. */
    private final @Nullable DrawGoal goal;

    private final Target.Reporter reporter;
    private final @Nullable DrawSink sink;

    private final double[] keptValues;
    private final double[] statistics = new double[STATISTICS.length];
    private final double[][] values;
    /** Each column is made when its statistic first appears, since most samplers report few. */
    private final double[] @Nullable [] statisticColumns = new double[STATISTICS.length][];

    private final Tally tally = new Tally();
    private @Nullable Chain recorded;
    private int capacity;
    private int count;
    private int stepsSinceDraw;
    private boolean divergedSinceDraw;

    /** Creates the recorder of one chain. */
    public Recorder(int chainIndex, Context context) {
        this(chainIndex, context, false);
    }

    private Recorder(int chainIndex, Context context, boolean ofWarmup) {
        this.chainIndex = chainIndex;
        seriesPrefix = (ofWarmup ? "warm-up/" : "") + chainIndex + "/";
        thin = context.thin();
        stores = ofWarmup || !context.discardsDraws();
        int variables = context.keptNames().size();
        goal = ofWarmup ? null : context.drawGoal().follow(DEFAULT_DRAWS, stores ? variables + STATISTICS.length : 0);
        reporter = context.keptReporter();
        sink = ofWarmup ? null : context.sink().orElse(null);

        keptValues = new double[variables];
        values = new double[variables][0];
        if (sink != null) {
            context.whenResumed(this::replay);
        }
    }

    /** Returns a recorder for one chain's warm-up, if the user asked to keep it. */
    public static Optional<Recorder> ofWarmup(int chainIndex, Context context) {
        return context.keepsWarmup() ? Optional.of(new Recorder(chainIndex, context, true)) : Optional.empty();
    }

    /** Returns the number of steps after warm-up that the run asks of each chain. It may rise, so do not keep it. */
    public long stepsWanted() {
        return (long) drawsWanted() * thin;
    }

    /** Returns the number of divergent steps so far. */
    public long divergences() {
        return tally.divergences();
    }

    /** Takes note of the step that the chain has just made, and keeps its point if a draw is due. */
    public void record(Chain chain) {
        if (chain != recorded) {
            recorded = chain;
        }
        tally.count(chain);
        // Thinning must not hide a divergence, so it marks the next draw.
        divergedSinceDraw |= chain.stats().divergent();
        if (++stepsSinceDraw < thin) {
            return;
        }
        reporter.report(chain.point().position(), keptValues);
        for (int i = 0; i < statistics.length; i++) {
            statistics[i] = measure(STATISTICS[i], chain);
        }
        stepsSinceDraw = 0;
        divergedSinceDraw = false;
        keep();
    }

    /** Carries what a recorder on another machine needs to go on from this one, and this one to go on from that. */
    void carryCounts(Archive archive) {
        stepsSinceDraw = archive.carry(stepsSinceDraw);
        divergedSinceDraw = archive.carry(divergedSinceDraw);
        tally.persist(archive);
    }

    /** Saves all the draws, or restores them after those that this recorder has. */
    void carryFurtherDraws(Archive archive) {
        for (int draw = 0, draws = archive.carry(count); draw < draws; draw++) {
            if (!archive.restoring()) {
                load(draw);
            }
            archive.carry(keptValues);
            archive.carry(statistics);
            if (archive.restoring()) {
                keep();
            }
        }
    }

    /** Joins the chains' draws, cut to the length of the shortest, with what went wrong and any further problems. */
    public static Chains.Parts join(
            List<Recorder> recorders, Context context, List<Problem> further, int warmupIterations, RunRecord run) {
        int draws = Integer.MAX_VALUE;
        Tally total = new Tally();
        List<ChainEnd> ends = new ArrayList<>();
        for (Recorder recorder : recorders) {
            draws = Math.min(draws, recorder.count);
            total.add(recorder.tally);
            if (recorder.recorded != null) {
                ends.add(ChainEnd.of(recorder.recorded));
            }
        }
        double[][][] values = new double[context.keptNames().size()][recorders.size()][];
        for (int chain = 0; chain < recorders.size(); chain++) {
            Recorder recorder = recorders.get(chain);
            for (int variable = 0; variable < values.length; variable++) {
                values[variable][chain] = cut(recorder.values[variable], draws);
                if (context.ended()) {
                    // Letting go column by column spares a nearly full heap a second copy of everything.
                    recorder.values[variable] = values[variable][chain];
                }
            }
        }
        List<Problem> problems = new ArrayList<>(further);
        problems.addAll(total.problems());

        return new Chains.Parts(
                context.keptNames(),
                values,
                joinStatistics(recorders, draws),
                context.keptConstants(),
                problems,
                warmupIterations,
                run,
                ends,
                null);
    }

    /** The layout, and the names of the series, are part of the checkpoint format. */
    @Override
    public void persist(Archive archive) {
        count = archive.carry(count);
        carryCounts(archive);
        if (archive.restoring()) {
            resize(count);
            if (goal != null) {
                goal.restored(count);
            }
        }
        for (int i = 0; i < values.length; i++) {
            archive.carryGrowing(seriesPrefix + i, values[i], count);
        }
        List<Statistic> present = Arrays.stream(STATISTICS)
                .filter(s -> statisticColumns[s.ordinal()] != null)
                .toList();
        int columns = archive.carry(present.size());
        for (int i = 0; i < columns; i++) {
            Statistic statistic = Statistic.valueOf(
                    archive.carry(archive.restoring() ? "" : present.get(i).name()));
            archive.carryGrowing(seriesPrefix + statistic, column(statistic.ordinal()), count);
        }
    }

    private int drawsWanted() {
        return goal == null ? 0 : goal.count();
    }

    private void keep() {
        if (stores) {
            store();
        }
        if (sink != null) {
            sink.accept(chainIndex, keptValues, statistics);
        }
    }

    private void store() {
        if (count == capacity) {
            // Growing by steps, a run that is stopped early has not paid for draws that it never made.
            long wanted = drawsWanted() > count ? drawsWanted() : LONGEST_ARRAY;
            resize((int) Math.min(wanted, Math.max(FIRST_CAPACITY, (goal == null ? 2L : 4L) * count)));
        }
        for (int i = 0; i < keptValues.length; i++) {
            values[i][count] = keptValues[i];
        }
        for (int i = 0; i < statistics.length; i++) {
            if (statisticColumns[i] != null || !Double.isNaN(statistics[i])) {
                column(i)[count] = statistics[i];
            }
        }
        count++;
    }

    private void resize(int length) {
        capacity = length;
        for (int i = 0; i < values.length; i++) {
            values[i] = Arrays.copyOf(values[i], length);
        }
        for (int i = 0; i < statisticColumns.length; i++) {
            if (statisticColumns[i] != null) {
                statisticColumns[i] = Arrays.copyOf(column(i), length);
            }
        }
    }

    private void replay(DrawSink to) {
        for (int draw = 0; draw < count; draw++) {
            load(draw);
            to.accept(chainIndex, keptValues, statistics);
        }
    }

    private void load(int draw) {
        for (int i = 0; i < keptValues.length; i++) {
            keptValues[i] = values[i][draw];
        }
        for (int i = 0; i < statistics.length; i++) {
            statistics[i] = statisticColumns[i] == null ? Double.NaN : column(i)[draw];
        }
    }

    private double measure(Statistic statistic, Chain chain) {
        Stats stats = chain.stats();
        return switch (statistic) {
            case LOG_DENSITY -> chain.point().knownLogDensity();
            case ACCEPTANCE -> stats.acceptance();
            case STEP_SIZE -> chain.tuning().stepSize();
            case TREE_DEPTH -> stats.treeDepth();
            case STEPS -> stats.steps();
            case DIVERGENT -> divergedSinceDraw ? 1 : Double.isNaN(stats.steps()) ? Double.NaN : 0;
            case ENERGY -> stats.energy();
        };
    }

    private double[] column(int statistic) {
        double[] column = statisticColumns[statistic];
        if (column == null) {
            column = unknown(capacity);
            statisticColumns[statistic] = column;
        }
        return column;
    }

    private static Map<Statistic, double[][]> joinStatistics(List<Recorder> recorders, int draws) {
        Map<Statistic, double[][]> statistics = new EnumMap<>(Statistic.class);
        for (Statistic statistic : STATISTICS) {
            double[][] columns = new double[recorders.size()][];
            for (int chain = 0; chain < columns.length; chain++) {
                double[] column = recorders.get(chain).statisticColumns[statistic.ordinal()];
                columns[chain] = column == null ? unknown(draws) : cut(column, draws);
                if (column != null) {
                    statistics.put(statistic, columns);
                }
            }
        }
        return statistics;
    }

    private static double[] unknown(int length) {
        double[] column = new double[length];
        Arrays.fill(column, Double.NaN);
        return column;
    }

    /** A full column never changes again, so it is shared and not copied. */
    private static double[] cut(double[] column, int draws) {
        return column.length == draws ? column : Arrays.copyOf(column, draws);
    }
}
