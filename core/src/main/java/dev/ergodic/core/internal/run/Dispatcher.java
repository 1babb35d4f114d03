package dev.ergodic.core.internal.run;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Cluster;
import dev.ergodic.core.Errand;
import dev.ergodic.core.Errands;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Target;
import dev.ergodic.core.internal.Packing;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.checkpoint.Probe;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Does errands on the threads of the run, or packs them into parcels and serves those at the other end. */
public final class Dispatcher implements Errands {
    /** Another platform may round differently. */
    private static final double ROUNDING = 1e-11;

    private final IntFunction<Errand> errands;
    private final Target<?> target;
    private final Settings settings;
    private final RunContext context;
    private final StopSignal signal;
    private @Nullable List<Probe> probes;

    Dispatcher(
            IntFunction<Errand> errands, Target<?> target, Settings settings, RunContext context, StopSignal signal) {
        this.errands = errands;
        this.target = target;
        this.settings = settings;
        this.context = context;
        this.signal = signal;
    }

    @Override
    public void run(int count) {
        Cluster cluster = settings.cluster;
        if (cluster == null) {
            context.parallel(count, index -> errands.apply(index).run());
            return;
        }
        int slots = Math.max(1, Math.min(count, cluster.slots()));
        List<byte[]> parcels = new ArrayList<>();
        for (int slot = 0; slot < slots; slot++) {
            parcels.add(parcel(firstOf(slot, slots, count), firstOf(slot + 1, slots, count)));
        }
        List<byte[]> replies = exchange(cluster, parcels);
        for (int slot = 0; slot < slots; slot++) {
            Archive reply = Packing.reader(replies.get(slot));
            for (int index = firstOf(slot, slots, count); index < firstOf(slot + 1, slots, count); index++) {
                errands.apply(index).carryOutcome(reply);
            }
        }
    }

    /** Does the errands in a parcel on this thread, and returns the reply. */
    public static byte[] serve(Job<?, ?> job, Settings own, byte[] parcel) {
        Archive orders = Packing.reader(parcel);
        Require.that(orders.carry(0) == job.target().dimension(), "the target has another dimension on this machine");
        for (Probe probe : Probe.carry(List.of(), orders)) {
            Require.that(
                    probe.gap(job.target(), job.target().evaluator()) <= ROUNDING,
                    "the target has other values on this machine than where the run began: build it from the same"
                            + " data everywhere, with no unseeded randomness");
        }
        Settings settings = own.forErrands();
        settings.carryToErrands(orders, job.target().dimension());
        StopSignal signal = new StopSignal(null);
        try (Workers workers = new Workers(1, null, signal)) {
            RunContext context = new RunContext(job.target(), settings, orders.carry(0L), signal, workers);
            job.start(context);
            IntFunction<Errand> errands = Objects.requireNonNull(context.offered()).errands;
            int from = orders.carry(0);
            int to = orders.carry(0);
            return Packing.write(reply -> {
                for (int index = from; index < to; index++) {
                    Errand errand = errands.apply(index);
                    errand.carryOrder(orders);
                    errand.run();
                    errand.carryOutcome(reply);
                }
            });
        }
    }

    private byte[] parcel(int from, int to) {
        List<Probe> known = probes != null
                ? probes
                : Probe.find(target, settings.startPositions).stream().limit(1).toList();
        probes = known;
        return Packing.write(orders -> {
            orders.carry(target.dimension());
            Probe.carry(known, orders);
            settings.copy().carryToErrands(orders, target.dimension());
            orders.carry(context.seed());
            orders.carry(from);
            orders.carry(to);
            for (int index = from; index < to; index++) {
                errands.apply(index).carryOrder(orders);
            }
        });
    }

    private List<byte[]> exchange(Cluster cluster, List<byte[]> parcels) {
        try {
            return cluster.exchange(parcels, signal::checkNow);
        } catch (SamplingException placed) {
            throw placed;
        } catch (RuntimeException failure) {
            throw new SamplingException("The cluster failed: " + failure, failure);
        }
    }

    private static int firstOf(int slot, int slots, int count) {
        return (int) ((long) slot * count / slots);
    }
}
