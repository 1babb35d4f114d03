package dev.ergodic.integration;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ergodic.core.Chains;
import dev.ergodic.core.LogDensity;
import dev.ergodic.core.Sampling;
import dev.ergodic.core.Variates;
import dev.ergodic.samplers.gibbs.ConditionalGibbs;
import dev.ergodic.samplers.gibbs.Gibbs;
import dev.ergodic.samplers.metropolis.DensityRatio;
import dev.ergodic.samplers.metropolis.Metropolis;
import dev.ergodic.samplers.metropolis.RandomWalk;
import dev.ergodic.samplers.metropolis.StateChains;
import dev.ergodic.samplers.metropolis.StateMetropolis;
import dev.ergodic.samplers.metropolis.StateSpace;
import dev.ergodic.samplers.slice.Slice;
import dev.ergodic.targets.Targets;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The examples of docs/gradient-free.md. */
class GradientFreeGuideTest {
    @Test
    void selfTuningSamplers() {
        LogDensity disc = LogDensity.of(2, x -> Math.hypot(x[0], x[1]) < 1 ? 0 : Double.NEGATIVE_INFINITY);
        Chains sliced = Sampling.of(disc).using(Slice.defaults()).seed(1).run();
        Chains walked =
                Sampling.of(disc).using(RandomWalk.defaults()).thin(10).seed(1).run();
        Truth.assertMean(sliced, "x[0]", 0);
        Truth.assertMean(walked, "x[0]", 0);
    }

    @Test
    void ownProposal() {
        LogDensity gamma = LogDensity.of(1, x -> x[0] > 0 ? 2 * Math.log(x[0]) - x[0] : Double.NEGATIVE_INFINITY);
        Metropolis rescale = Metropolis.of((from, to, random) -> {
            to[0] = from[0] * Math.exp(Variates.normal(random));
            return Math.log(to[0] / from[0]); // log q(from | to) - log q(to | from)
        });
        Chains chains = Sampling.of(gamma).using(rescale).draws(5000).seed(1).run();
        Truth.assertMean(chains, "x[0]", 3);
    }

    @Test
    void ratio() {
        DensityRatio bell = DensityRatio.of(1, (a, b) -> Math.exp(b[0] * b[0] - a[0] * a[0]));
        Metropolis box = Metropolis.symmetric((x, random) -> x[0] += random.nextDouble(-1, 1));
        Chains chains =
                Sampling.of(bell).using(box.onRatio()).draws(5000).seed(1).run();
        Truth.assertMoments(chains, Targets.bell(1));
    }

    @Test
    void states() {
        StateSpace<String> words = StateSpace.of("aaaa", word -> word.contains("bb") ? Double.NEGATIVE_INFINITY : 0);
        StateMetropolis<String> flip = Metropolis.overStates((word, random) -> {
            char[] letters = word.toCharArray();
            letters[random.nextInt(letters.length)] = random.nextBoolean() ? 'a' : 'b';
            return new String(letters);
        });
        StateSpace<String> tracked =
                words.track("b count", word -> word.replace("a", "").length());
        StateChains<String> chains =
                Sampling.of(tracked).using(flip).thin(10).seed(1).run();
        Map<String, Double> shares = chains.frequencies(); // eight words, about 1/8 each
        assertThat(shares).hasSize(8);
        Truth.assertMean(chains, "b count", 10.0 / 8);
    }

    @Test
    void gibbs() {
        ConditionalGibbs<LogDensity> sweep = Gibbs.sweep()
                .draw(0, (x, random) -> 0.95 * x[1] + Math.sqrt(0.39) * Variates.normal(random))
                .update(Slice.defaults(), 1);
        Chains chains =
                Sampling.of(Targets.ridge()).using(sweep).thin(20).seed(1).run();
        Truth.assertMoments(chains, Targets.ridge());
    }
}
