package dev.ergodic.core.chain;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Chains;
import dev.ergodic.core.Context;
import dev.ergodic.core.DrawSink;
import dev.ergodic.core.Problem;
import dev.ergodic.core.RunRecord;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps the draws that one chain makes after warm-up, thinned and in natural units. */
public final class Recorder implements Stateful {
    private static final int DEFAULT_DRAWS = 1000;
    private static final Statistic[] STATISTICS = Statistic.values();

    private final int chainIndex;
    private final int thin;
    private final int capacity;
    private final int[] kept;
    private final Target.Reporter reporter;
    private final @Nullable DrawSink sink;
    private final double[] reported;
    private final double[] keptValues;
    private final double[] statistics = new double[STATISTICS.length];
    private final double[][] values;
    /** Each column is made when its statistic first appears, since most samplers report few. */
    private final double[] @Nullable [] statisticColumns = new double[STATISTICS.length][];

    private final Tally tally = new Tally();
    private int count;
    private int stepsSinceDraw;
    private boolean divergedSinceDraw;

    /** Creates the recorder of one chain. */
    public Recorder(int chainIndex, Target<?> target, Context context) {
        this.chainIndex = chainIndex;
        thin = context.thin();
        capacity = context.draws().orElse(DEFAULT_DRAWS);
        kept = context.kept();
        reporter = target.reporter();
        sink = context.sink().orElse(null);
        reported = new double[target.names().size()];
        keptValues = new double[kept.length];
        values = new double[kept.length][capacity];
    }

    /** Returns the number of steps after warm-up that the run asks of each chain. */
    public long stepsWanted() {
        return (long) capacity * thin;
    }

    /** Returns the number of divergent steps so far. */
    public long divergences() {
        return tally.divergences();
    }

    /** Takes note of the step that the chain has just made, and keeps its point if a draw is due. */
    public void record(Chain chain) {
        tally.count(chain);
        // Thinning must not hide a divergence, so it marks the next draw.
        divergedSinceDraw |= chain.stats().divergent();
        if (++stepsSinceDraw < thin) {
            return;
        }
        reporter.report(chain.point().position(), reported);
        for (int i = 0; i < kept.length; i++) {
            keptValues[i] = reported[kept[i]];
            values[i][count] = keptValues[i];
        }
        for (int i = 0; i < statistics.length; i++) {
            statistics[i] = measure(STATISTICS[i], chain);
            if (statisticColumns[i] != null || !Double.isNaN(statistics[i])) {
                column(i)[count] = statistics[i];
            }
        }
        count++;
        stepsSinceDraw = 0;
        divergedSinceDraw = false;
        if (sink != null) {
            sink.accept(chainIndex, keptValues, statistics);
        }
    }

    /** Joins the chains' draws, cut to the length of the shortest, with what went wrong and any further problems. */
    public static Chains.Parts join(
            List<Recorder> recorders, Context context, List<Problem> further, int warmupIterations, RunRecord run) {
        int draws =
                recorders.stream().mapToInt(recorder -> recorder.count).min().orElseThrow();
        double[][][] values = new double[context.keptNames().size()][][];
        Arrays.setAll(values, variable -> gather(recorders, recorder -> recorder.values[variable], draws));
        Map<Statistic, double[][]> statistics = new EnumMap<>(Statistic.class);
        for (int i = 0; i < STATISTICS.length; i++) {
            int index = i;
            if (recorders.stream().anyMatch(recorder -> recorder.statisticColumns[index] != null)) {
                statistics.put(STATISTICS[i], gather(recorders, recorder -> recorder.column(index), draws));
            }
        }
        Tally total = new Tally();
        recorders.forEach(recorder -> total.add(recorder.tally));
        List<Problem> problems = new ArrayList<>(further);
        problems.addAll(total.problems());
        return new Chains.Parts(
                context.keptNames(), values, statistics, context.keptConstants(), problems, warmupIterations, run);
    }

    @Override
    public void persist(Archive archive) {
        count = archive.carry(count);
        stepsSinceDraw = archive.carry(stepsSinceDraw);
        divergedSinceDraw = archive.carry(divergedSinceDraw);
        tally.persist(archive);
        for (int i = 0; i < values.length; i++) {
            archive.carryGrowing(chainIndex + "/" + i, values[i], count);
        }
        for (int i = 0; i < STATISTICS.length; i++) {
            if (archive.carry(statisticColumns[i] != null)) {
                archive.carryGrowing(chainIndex + "/" + STATISTICS[i], column(i), count);
            }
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
            column = new double[capacity];
            Arrays.fill(column, Double.NaN);
            statisticColumns[statistic] = column;
        }
        return column;
    }

    /** A full column never changes again, so it is shared and not copied. */
    private static double[][] gather(List<Recorder> recorders, Function<Recorder, double[]> column, int draws) {
        double[][] columns = new double[recorders.size()][];
        for (int chain = 0; chain < columns.length; chain++) {
            double[] whole = column.apply(recorders.get(chain));
            columns[chain] = whole.length == draws ? whole : Arrays.copyOf(whole, draws);
        }
        return columns;
    }
}
