package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Plan;
import dev.ergodic.core.Progress;
import dev.ergodic.core.Sampling;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.targets.Targets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A checkpointed run outlives its JVM, however that ends. */
@Timeout(600)
class KillTest {
    private static final int DRAWS = 20_000;

    @TempDir
    Path folder;

    private static Plan<Chains> plan() {
        return Sampling.of(Targets.correlatedGaussian(5))
                .using(Nuts.defaults())
                .warmup(600)
                .draws(DRAWS)
                .seed(1);
    }

    /** Saves as often as it can, so that most of its time is spent in saves. */
    static final class Victim {
        public static void main(String[] arguments) {
            AtomicBoolean first = new AtomicBoolean(true);
            System.out.println("starting");
            plan().checkpoint(Path.of(arguments[0]), Duration.ofNanos(1))
                    .listener(_ -> {
                        if (first.getAndSet(false)) {
                            System.out.println("running");
                        }
                    })
                    .run();
        }
    }

    /** Runs out of room on its disk. */
    static final class Cramped {
        public static void main(String[] arguments) {
            Chains fit = plan().checkpoint(Path.of(arguments[0]), Duration.ofMillis(1))
                    .run();
            System.out.println(fit.summary().verdict());
        }
    }

    @Test
    void aKilledRunResumesInAnotherJvm() throws Exception {
        killAndResume(2);
    }

    @Test
    @Tag("slow")
    void fiftyKillsChangeNothing() throws Exception {
        killAndResume(50);
    }

    private void killAndResume(int kills) throws Exception {
        Path file = folder.resolve("run");
        Random random = new Random(1);
        for (int kill = 0; kill < kills; kill++) {
            try (ChildJvm victim = new ChildJvm(ChildJvm.command("128m", Victim.class, file))) {
                assertThat(victim.nextLine()).isEqualTo("starting");
                // One kill in five falls while the file is being made or read.
                boolean early = kill % 5 == 0;
                if (!early) {
                    assertThat(victim.nextLine()).isEqualTo("running");
                    assertThatThrownBy(plan().checkpoint(file)::run).hasMessageContaining("in use");
                }
                TimeUnit.MICROSECONDS.sleep(random.nextInt(early ? 500_000 : 200_000));
                assertThat(victim.isAlive()).isTrue();
            }
        }
        assertResumesExactly(file);
    }

    @Test
    @Tag("slow")
    @EnabledOnOs(OS.LINUX)
    void aFullDiskLosesNeitherTheResultNorTheLastGoodState() throws Exception {
        Path file = folder.resolve("run");
        List<String> command = new ArrayList<>(List.of("sh", "-c", "ulimit -f 2000 && exec \"$@\"", "sh"));
        command.addAll(ChildJvm.command("128m", Cramped.class, file));
        assertThat(ChildJvm.outputOf(command)).contains("4 chains of " + DRAWS + " draws", "could not be saved");
        assertThat(Chains.fromCheckpoint(file).drawCount()).isBetween(1, DRAWS - 1);
        assertResumesExactly(file);
    }

    private static void assertResumesExactly(Path file) {
        AtomicReference<Progress> first = new AtomicReference<>();
        Chains resumed = plan().checkpoint(file)
                .listener(progress -> first.compareAndSet(null, progress))
                .run();
        assertThat(first.get().fraction()).as("the share that had been saved").isGreaterThan(1.5 / (DRAWS + 600));
        assertThat(LifeCycleTest.bits(resumed)).isEqualTo(LifeCycleTest.bits(plan().run()));
    }
}
