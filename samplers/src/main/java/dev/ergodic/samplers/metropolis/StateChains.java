package dev.ergodic.samplers.metropolis;

import dev.ergodic.core.Chains;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Chains over states of any type: the states themselves, and as variables the numbers that were tracked.
 *
 * @param <S> the type of a state
 */
public final class StateChains<S> extends Chains {
    private final List<List<S>> states;

    StateChains(Chains tracked, List<List<S>> states) {
        super(tracked);
        this.states = states.stream()
                .map(chain -> List.copyOf(chain.subList(0, tracked.drawCount())))
                .toList();
    }

    /** Returns the states of one chain, in order. A rejection repeats the state before it. */
    public List<S> states(int chain) {
        return states.get(chain);
    }

    /** Returns all the states, chain after chain. */
    public List<S> states() {
        return states.stream().flatMap(List::stream).toList();
    }

    /** Returns the share of the draws that each distinct state has, the commonest first. It relies on {@code equals}. */
    public Map<S, Double> frequencies() {
        Map<S, Long> counts = new LinkedHashMap<>();
        states.forEach(chain -> chain.forEach(state -> counts.merge(state, 1L, Long::sum)));
        Map<S, Double> shares = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<S, Long>comparingByValue().reversed())
                .forEachOrdered(
                        entry -> shares.put(entry.getKey(), (double) entry.getValue() / chainCount() / drawCount()));
        return Collections.unmodifiableMap(shares);
    }
}
