package dev.ergodic.samplers.approximate;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Context;
import dev.ergodic.core.Problem;
import dev.ergodic.core.Progress;
import dev.ergodic.core.Stateful;
import dev.ergodic.core.Target;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The climbs of a run, one for each of its "chains", made side by side. */
final class Climbs<C extends Climb> implements Stateful {
    static final int DEFAULT_ITERATIONS = 10_000;
    /** Peaks whose heights differ by less than this, in nats, count as one. */
    private static final double SAME_HEIGHT = 0.01;

    private final Context context;
    private final List<C> all;

    Climbs(Context context, IntFunction<C> climb) {
        this.context = context;
        all = IntStream.range(0, context.chains()).mapToObj(climb).toList();
    }

    boolean finished() {
        return all.stream().allMatch(Climb::finished);
    }

    void advance() {
        long pace = context.pace().toNanos();
        List<C> open = all.stream().filter(climb -> !climb.finished()).toList();
        context.parallel(open.size(), i -> {
            C climb = open.get(i);
            long start = System.nanoTime();
            do {
                climb.attempt(climb::step);
            } while (!climb.finished() && System.nanoTime() - start < pace);
        });
    }

    Progress progress() {
        return Progress.of(
                "climbing", (double) all.stream().filter(Climb::finished).count() / all.size(), 0);
    }

    /** Returns the climbs that have begun, the highest first. */
    List<C> ranked() {
        return all.stream()
                .filter(Climb::started)
                .sorted(Comparator.comparingDouble(climb -> -climb.height()))
                .toList();
    }

    /** Returns what speaks against taking the highest point for the mode. */
    List<Problem> problems(Target<?> target) {
        if (!finished()) {
            return List.of(Problem.failure("The run stopped before every climb had ended.", "Give it more time."));
        }
        List<Problem> problems = new ArrayList<>();
        List<C> ranked = ranked();
        List<C> arrived =
                ranked.stream().filter(climb -> climb.optimiser().converged()).toList();
        C best = ranked.getFirst();
        if (arrived.isEmpty() || best.height() - arrived.getFirst().height() > SAME_HEIGHT) {
            problems.add(Problem.failure(
                    "No peak was reached: after " + best.iterations() + " iterations the density still rises along "
                            + target.coordinateName(best.optimiser().steepestCoordinate()) + ".",
                    "It may rise without end, as where the scale of a centred hierarchy shrinks to zero, or have a"
                            + " kink or a wall. If not, raise maxIterations."));
        }
        double drop = arrived.isEmpty() ? 0 : best.height() - arrived.getLast().height();
        if (drop > SAME_HEIGHT) {
            problems.add(Problem.warning(
                    String.format(Locale.ROOT, "The climbs ended on several peaks, up to %.3g nats apart.", drop),
                    "This is the highest; more chains would search further."));
        }
        return List.copyOf(problems);
    }

    @Override
    public void persist(Archive archive) {
        all.forEach(climb -> climb.persist(archive));
    }
}
