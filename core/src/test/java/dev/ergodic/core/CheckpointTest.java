package dev.ergodic.core;

import static dev.ergodic.core.Walks.plan;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import com.sun.management.ThreadMXBean;
import dev.ergodic.core.chain.ChainSampler;
import dev.ergodic.core.internal.Require;
import dev.ergodic.core.internal.checkpoint.CheckpointFile;
import dev.ergodic.core.internal.checkpoint.Manifest;
import dev.ergodic.core.internal.checkpoint.SavedRun;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.management.ManagementFactory;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class CheckpointTest {
    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void nameTheFile() {
        file = folder.resolve("run.ergodic");
    }

    private static Plan<Chains> sized(Plan<Chains> plan) {
        return plan.warmup(300).draws(300);
    }

    private static void assertSame(Chains actual, Chains expected) {
        assertThat(actual.values("x[1]")).isDeepEqualTo(expected.values("x[1]"));
        assertThat(actual.statistic(Statistic.ACCEPTANCE).orElseThrow())
                .isDeepEqualTo(expected.statistic(Statistic.ACCEPTANCE).orElseThrow());
        assertThat(actual.summary().toString()).isEqualTo(expected.summary().toString());
    }

    private void assertRefused(Plan<?> plan, String... reasons) throws IOException {
        byte[] before = Files.readAllBytes(file);
        assertThatThrownBy(plan.checkpoint(file)::run)
                .isInstanceOf(CheckpointException.class)
                .hasMessageContainingAll(reasons);
        assertThat(Arrays.mismatch(Files.readAllBytes(file), before)).isEqualTo(-1);
    }

    /** Leaves the file as if a release with another warm-up, and another layout of its state, had written it. */
    private void age() throws IOException {
        try (CheckpointFile claimed = CheckpointFile.claim(file);
                SavedRun saved = claimed.read().orElseThrow()) {
            Manifest manifest = new Manifest();
            saved.restore(Manifest.SECTION, manifest);
            assertThat(manifest.code.put("dev/ergodic/core/chain/Schedule", "0"))
                    .isNotNull();
            manifest.sampler.put("sampler.formerField", "1");
            claimed.save(Map.of(Manifest.SECTION, manifest, "state", new Stateful() {}));
        }
    }

    @Test
    void resumesBitForBitFromWarmupAndFromSampling() {
        assertThat(Walks.interruptedAt(480, plan -> sized(plan).checkpoint(file))
                        .drawCount())
                .isZero();
        assertThat(Walks.interruptedAt(1320, plan -> sized(plan).checkpoint(file))
                        .drawCount())
                .isBetween(1, 299);
        Chains resumed = sized(plan()).threads(3).checkpoint(file).run();
        assertSame(resumed, sized(plan()).run());
        assertThat(resumed.densityEvaluations()).isEqualTo(sized(plan()).run().densityEvaluations());
    }

    @Test
    void extendsAFinishedRunAndAdoptsItsSeed() throws IOException {
        Plan<Chains> unseeded = Sampling.of(Walks.NORMAL).using(Walks.WALK).keepWarmup();
        Chains first = unseeded.draws(50).checkpoint(file).run();
        Chains longer = unseeded.draws(2000).checkpoint(file).run();
        Chains straight = unseeded.seed(first.seed()).draws(2000).run();
        assertSame(longer, straight);
        assertSame(longer.warmupDraws().orElseThrow(), straight.warmupDraws().orElseThrow());
        assertThat(Chains.fromCheckpoint(file).values("x[0]")).isDeepEqualTo(straight.values("x[0]"));
        assertRefused(unseeded.draws(1999), "2000 draws");
        assertThat(unseeded.untilEss(2000).checkpoint(file).run().stopReason()).isEqualTo(StopReason.ESS_REACHED);
    }

    @Test
    void untilEssStopsWhereAnUnbrokenRunDoes() {
        Walks.interruptedAt(15_000, plan -> plan.untilEss(3000).checkpoint(file));
        for (int again = 0; again < 2; again++) {
            assertSame(
                    plan().untilEss(3000).checkpoint(file).run(),
                    plan().untilEss(3000).run());
        }
    }

    @Test
    void aFailedRunIsSavedAndAFailedSinkSpoilsNothing() {
        Plan<Chains> failing = sized(Walks.planThat(call -> Require.that(call != 1500, "no data")))
                .checkpoint(file);
        assertThatThrownBy(failing::run).isInstanceOf(SamplingException.class);
        assertThat(Chains.fromCheckpoint(file).drawCount()).isPositive();
        AtomicInteger draws = new AtomicInteger();
        assertThatThrownBy(failing.sink((_, _, _) -> Require.that(draws.incrementAndGet() < 900, "full"))::run)
                .isInstanceOf(SamplingException.class);
        assertSame(failing.run(), sized(plan()).run());
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aSinkEndsUpWithEveryDrawOnce(boolean discard) {
        UnaryOperator<Plan<Chains>> settings = plan -> discard ? sized(plan).discardDraws() : sized(plan);
        RunningSummary straight = new RunningSummary();
        RunningSummary resumed = new RunningSummary();
        settings.apply(plan()).sink(straight).run();
        Walks.interruptedAt(
                1800, plan -> settings.apply(plan).sink(new RunningSummary()).checkpoint(file));
        settings.apply(plan()).sink(resumed).checkpoint(file).run();
        assertThat(resumed.count()).isEqualTo(1200);
        assertThat(resumed.mcseMean("x[0]")).isEqualTo(straight.mcseMean("x[0]"));
    }

    @Test
    void anyOtherRunIsRefusedByName() throws IOException {
        Plan<Chains> plan = sized(plan());
        plan.checkpoint(file).run();
        assertRefused(plan.seed(2), "seed was 1, and is now 2");
        assertRefused(plan.chains(3), "chains");
        assertRefused(plan.warmup(301), "warmup");
        assertRefused(plan.thin(2), "thin");
        assertRefused(plan.keep("x[0]"), "variables");
        assertRefused(plan.startAt(0, 0), "start");
        assertRefused(sized(Sampling.of(Walks.NORMAL).using(Walks.stretched(0.5))), "sampler", "was 1, and is now 0.5");
        LogDensity shifted = LogDensity.of(2, x -> Walks.NORMAL.logDensity(x) + 1e-7 * x[0]);
        assertRefused(sized(Sampling.of(shifted).using(Walks.WALK)), "model or its data");
    }

    private static Plan<Chains> farOut(double sd) {
        return Sampling.of(LogDensity.of(1, x -> x[0] < 50 ? x[0] - 50 : 50 - Math.pow((x[0] - 100) / sd, 2)))
                .using(Walks.WALK)
                .seed(1);
    }

    @Test
    void aChangeThatShowsOnlyWhereTheChainsAreIsRefused() throws IOException {
        farOut(8).checkpoint(file).run();
        assertRefused(farOut(9), "model or its data");
    }

    private static Plan<Chains> withoutDensity(double mean) {
        Target<Double> target = new Target<>() {
            @Override
            public Double evaluator() {
                return mean;
            }

            @Override
            public int dimension() {
                return 1;
            }
        };
        ChainSampler<Double> direct =
                (centre, _) -> (point, random, _) -> point.moveTo(new double[] {centre + Variates.normal(random)});
        return Sampling.of(target).using(direct).seed(1);
    }

    @Test
    void aTargetWithoutADensityIsKnownByItsFirstSteps() throws IOException {
        withoutDensity(1).draws(5).checkpoint(file).run();
        assertRefused(withoutDensity(2), "first steps");
        assertThat(withoutDensity(1).checkpoint(file).run().values("x[0]"))
                .isDeepEqualTo(withoutDensity(1).run().values("x[0]"));
    }

    @Test
    void twoLambdasOfOneClassAreToldApart() throws IOException {
        ChainSampler<LogDensity> one =
                (_, _) -> (point, random, _) -> point.moveTo(random.doubles(2).toArray());
        ChainSampler<LogDensity> other = (_, _) ->
                (point, random, _) -> point.moveTo(random.doubles(2, 0, 2).toArray());
        Sampling.of(Walks.NORMAL).using(one).checkpoint(file).run();
        assertRefused(Sampling.of(Walks.NORMAL).using(other), "first steps");
    }

    @Test
    void aThreadThatIsInterruptedFromTheStartCanStillUseTheFile() {
        Thread.currentThread().interrupt();
        for (int run = 0; run < 2; run++) {
            assertThat(plan().checkpoint(file).run().stopReason()).isEqualTo(StopReason.INTERRUPTED);
        }
        assertThat(Thread.interrupted()).isTrue();
        assertSame(plan().checkpoint(file).run(), plan().run());
    }

    @Test
    void anUnrelatedOrLaterFileIsRefusedAndAnEmptyOneIsUsed() throws IOException {
        Files.writeString(file, "y\n1\n");
        assertRefused(plan(), "other kind of file");
        Files.writeString(file, "");
        plan().checkpoint(file).run();
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).putInt(8, 2);
        CRC32C checksum = new CRC32C();
        checksum.update(bytes.array(), 0, 20);
        Files.write(file, bytes.putInt(20, (int) checksum.getValue()).array());
        assertRefused(plan(), "version 2");
        assertThatThrownBy(plan().checkpoint(folder)::run).hasMessageContaining("not a file");
    }

    @Test
    void aFileInUseIsRefusedUntilItsRunHasEnded() {
        Plan<Chains> plan = plan().checkpoint(file);
        try (RunHandle<Chains> queued = plan.executor(_ -> {}).start()) {
            assertThatThrownBy(plan.checkpoint(folder.resolve("./run.ergodic"))::run)
                    .hasMessageContaining("in use");
            assertThat(queued.isDone()).isFalse();
        }
        assertSame(plan.run(), plan().run());
    }

    @Test
    void everyDamageGivesAClearErrorWithoutALargeAllocation() throws IOException {
        Plan<Chains> plan = plan().warmup(20).checkpoint(file);
        plan.draws(100).run();
        plan.draws(200).run();
        byte[] whole = Files.readAllBytes(file);
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        Random random = new Random(1);
        for (int trial = 0; trial < 1500; trial++) {
            byte[] damaged = damage(whole, trial, random);
            if (Arrays.equals(damaged, 0, Math.min(damaged.length, whole.length), whole, 0, whole.length)) {
                continue;
            }
            Files.write(file, damaged);
            long before = threads.getCurrentThreadAllocatedBytes();
            CheckpointException refusal = catchThrowableOfType(CheckpointException.class, plan.draws(200)::run);
            assertThat(threads.getCurrentThreadAllocatedBytes() - before)
                    .isLessThan(trial == 0 ? 50_000_000 : 2_000_000);
            assertThat(refusal).as("trial %d", trial).hasMessageFindingMatch("damaged|truncated|other kind of file");
            assertThat(Arrays.mismatch(Files.readAllBytes(file), damaged)).isEqualTo(-1);
        }
    }

    private static byte[] damage(byte[] whole, int trial, Random random) {
        byte[] bytes = whole.clone();
        int at = random.nextInt(random.nextInt(4) == 0 ? 64 : bytes.length - 4);
        int span = Math.min(1 + random.nextInt(4096), bytes.length - at);
        switch (trial % 6) {
            case 0 -> bytes[at] ^= (byte) (1 << random.nextInt(8));
            case 1 -> bytes = Arrays.copyOf(bytes, at + 1);
            case 2 -> Arrays.fill(bytes, at, at + span, (byte) (random.nextBoolean() ? 0 : -1));
            case 3 -> ByteBuffer.wrap(bytes).putInt(at, Integer.MAX_VALUE - random.nextInt(100));
            case 4 -> System.arraycopy(whole, random.nextInt(whole.length - span + 1), bytes, at, span);
            default -> {
                bytes = Arrays.copyOf(whole, whole.length + span);
                System.arraycopy(whole, at, bytes, at + span, whole.length - at);
            }
        }
        return bytes;
    }

    @Test
    void anUnfinishedSaveIsIgnored() throws IOException {
        plan().draws(100).checkpoint(file).run();
        byte[] before = Files.readAllBytes(file);
        plan().draws(500).checkpoint(file).run();
        try (RandomAccessFile torn = new RandomAccessFile(file.toFile(), "rw")) {
            torn.write(before, 0, 24);
            torn.setLength(before.length + 1000);
        }
        assertThat(Chains.fromCheckpoint(file).drawCount()).isEqualTo(100);
        assertSame(plan().checkpoint(file).run(), plan().run());
    }

    @Test
    void aSaveAddsWhatIsNewAndOldStateDoesNotPileUp() throws IOException {
        plan().draws(20_000).checkpoint(file).run();
        byte[] before = Files.readAllBytes(file);
        plan().draws(20_010).checkpoint(file).run();
        byte[] after = Files.readAllBytes(file);
        assertThat(Arrays.mismatch(after, 24, before.length, before, 24, before.length))
                .isEqualTo(-1);
        assertThat(after.length - before.length).isLessThan(10_000);

        Plan<Chains> often = plan().chains(20).warmup(200).draws(20);
        Path other = folder.resolve("often.ergodic");
        often.checkpoint(other, Duration.ofNanos(1)).run();
        assertThat(Files.size(other)).isLessThan(300_000);
        assertSame(often.draws(30).checkpoint(other).run(), often.draws(30).run());
    }

    @Test
    void afterAnUpgradeTheDrawsStayAndTheChainsGoOnAsTuned() throws IOException {
        sized(plan()).checkpoint(file).run();
        age();
        for (int draws : new int[] {400, 500}) {
            Chains resumed = sized(plan()).draws(draws).checkpoint(file).run();
            // The kernel is in truth the same, so the positions and tuning must lead to the same draws.
            assertThat(resumed.values("x[0]"))
                    .isDeepEqualTo(sized(plan()).draws(draws).run().values("x[0]"));
            assertThat(resumed.warmupIterations()).isEqualTo(300);
            assertThat(resumed.summary().verdict()).contains("not bit for bit");
        }
    }

    @Test
    void afterAnUpgradeTheFitThatGaveTheStartsMayDiffer() throws IOException {
        Chains first = sized(plan())
                .startFrom(() -> List.of(new double[] {0, 1}))
                .checkpoint(file)
                .run();
        Plan<Chains> refitted = sized(plan()).startFrom(() -> List.of(new double[] {0, Math.nextUp(1.0)}));
        assertRefused(refitted, "start");
        age();
        assertRefused(sized(plan()).startAt(0, 2), "start");
        assertThat(refitted.checkpoint(file).run().values("x[0]")).isDeepEqualTo(first.values("x[0]"));
    }

    @Test
    void afterAnUpgradeAnUnfinishedWarmupStartsAgainFromWhereItWas() throws IOException {
        Walks.interruptedAt(700, plan -> plan.warmup(300).checkpoint(file));
        age();
        Path copy = Files.copy(file, folder.resolve("copy.ergodic"));
        Chains resumed = plan().warmup(300).draws(5000).checkpoint(file).run();
        assertThat(resumed.warmupIterations()).isBetween(400, 600);
        VariableSummary x = resumed.summary().get("x[0]");
        assertThat(x.sd()).isCloseTo(1, within(5 * x.mcseSd()));
        Walks.interruptedAt(500, plan -> plan.warmup(300).checkpoint(copy));
        assertSame(plan().warmup(300).draws(5000).checkpoint(copy).run(), resumed);
    }
}
