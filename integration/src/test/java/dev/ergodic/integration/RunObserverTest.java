package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ergodic.core.Chains;
import dev.ergodic.core.Reference;
import dev.ergodic.core.Result;
import dev.ergodic.core.RunObserver;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.SamplingException;
import dev.ergodic.core.Statistic;
import dev.ergodic.core.WeightedDraws;
import dev.ergodic.core.chain.Stats;
import dev.ergodic.samplers.hamiltonian.Hmc;
import dev.ergodic.samplers.hamiltonian.Nuts;
import dev.ergodic.samplers.hamiltonian.RiemannianHmc;
import dev.ergodic.samplers.tempering.NestedSampling;
import dev.ergodic.samplers.tempering.Tempered;
import dev.ergodic.targets.Targets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class RunObserverTest {
    private static final class Notes implements RunObserver {
        final Set<Thread> threads = new HashSet<>();
        final List<double[]> draws = new ArrayList<>();
        final List<double[][]> legs = new ArrayList<>();
        final List<double[][]> shapes = new ArrayList<>();
        long evaluations;
        int iterations;

        @Override
        public void evaluated(double[] position) {
            evaluations++;
        }

        @Override
        public void travelled(double[] from, double[] to) {
            legs.add(new double[][] {from.clone(), to.clone()});
        }

        @Override
        public void shaped(double[] centre, double[][] covariance) {
            shapes.add(covariance);
        }

        @Override
        public void drew(double[] position, double logWeight) {
            draws.add(position.clone());
        }

        @Override
        public void iterated(boolean warmup) {
            threads.add(Thread.currentThread());
            iterations++;
        }

        double[] firstCoordinates() {
            return draws.stream().mapToDouble(x -> x[0]).toArray();
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @MethodSource("dev.ergodic.integration.LifeCycleCase#all")
    void everyMethodIsSeenAndNoneIsChanged(LifeCycleCase method) {
        Notes notes = new Notes();
        Result watched = method.plan().observer(notes).run();
        assertThat(LifeCycleTest.bits(watched))
                .isEqualTo(LifeCycleTest.bits(method.plan().run()));
        assertThat(notes.threads).containsExactly(Thread.currentThread());
        assertThat(notes.evaluations).isEqualTo(watched.densityEvaluations() + watched.gradientEvaluations());
    }

    @Test
    void aTrajectoryIsAnUnbrokenLineAndTheDrawsAreTheResults() {
        Notes notes = new Notes();
        Chains fit = Sampling.of(Targets.banana())
                .using(Hmc.defaults().unitMetric().stepSize(0.1).steps(7).jitter(0))
                .chains(1)
                .warmup(0)
                .draws(20)
                .seed(1)
                .observer(notes)
                .run();
        assertThat(notes.firstCoordinates()).isEqualTo(fit.pooled("x[0]"));
        assertThat(notes.iterations).isEqualTo(20);
        assertThat(notes.legs).hasSize(7 * 20);
        for (int leg = 1; leg < 7; leg++) {
            assertThat(notes.legs.get(leg)[0]).isEqualTo(notes.legs.get(leg - 1)[1]);
        }
    }

    @Test
    void onANormalTargetTheRiemannianEllipseIsTheCovarianceWhateverTheLearnedMetric() {
        Notes notes = new Notes();
        Sampling.of(Targets.ridge())
                .using(RiemannianHmc.defaults().softAbs(1e6))
                .chains(1)
                .warmup(60)
                .draws(3)
                .seed(1)
                .observer(notes)
                .run();
        double[][] last = notes.shapes.get(notes.shapes.size() - 1);
        assertThat(last[0]).containsExactly(new double[] {4, 3.8}, within(1e-6));
        assertThat(last[1]).containsExactly(new double[] {3.8, 4}, within(1e-6));
    }

    @Test
    void nestedSamplingShowsEveryPointOfItsResult() {
        Notes notes = new Notes();
        WeightedDraws fit = Sampling.of(Tempered.of(Targets.standard(), Reference.normal(2, 3)))
                .using(NestedSampling.defaults().livePoints(100))
                .seed(1)
                .observer(notes)
                .run();
        assertThat(notes.firstCoordinates()).isEqualTo(fit.values("x[0]"));
    }

    @Test
    void anObserverFindsWhereTrajectoriesDiverge() {
        List<double[]> starts = new ArrayList<>();
        RunObserver divergences = new RunObserver() {
            @Override
            public void stepped(double[] from, double[] to, Stats stats) {
                if (stats.divergent()) {
                    starts.add(from.clone());
                }
            }
        };
        Chains fit = Sampling.of(Targets.funnel())
                .using(Nuts.defaults().unitMetric().stepSize(1))
                .warmup(0)
                .observer(divergences)
                .seed(1)
                .run();
        double flagged = Arrays.stream(fit.statistic(Statistic.DIVERGENT).orElseThrow())
                .flatMapToDouble(Arrays::stream)
                .sum();
        assertThat(starts).isNotEmpty().hasSize((int) flagged);
    }

    @Test
    void aFailingObserverFailsTheRun() {
        RunObserver broken = new RunObserver() {
            @Override
            public void iterated(boolean warmup) {
                throw new IllegalStateException("no ink");
            }
        };
        assertThatThrownBy(
                        Sampling.of(Targets.standard()).using(Nuts.defaults()).observer(broken)::run)
                .isInstanceOf(SamplingException.class)
                .hasMessageContaining("no ink");
    }
}
