package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.Archive;
import dev.ergodic.core.Stateful;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Says which run a checkpoint is of. Its layout is part of the format. */
public final class Manifest implements Stateful {
    /** The name of its section. */
    public static final String SECTION = "manifest";

    /** The seed, given or drawn. */
    public long seed;
    /** The number of chains. */
    public int chains;
    /** The variables that are kept. */
    public List<String> names = List.of();
    /** The plan's settings that must not change, by name. */
    public Map<String, String> plan = Map.of();
    /** See {@link SamplerDescription#settings()}. */
    public Map<String, String> sampler = Map.of();
    /** See {@link SamplerDescription#usersValues()}. */
    public long usersValues;
    /** See {@link CodeFingerprint#of}. */
    public Map<String, String> code = Map.of();
    /** The target's values at a few fixed positions. */
    public List<Probe> probes = List.of();
    /** A checksum of the state after the first few steps, or 0 if the probes and the fields tell all. */
    public long opening;
    /** Whether the run has at some time gone on under other code than it began with. */
    public boolean inexact;

    @Override
    public void persist(Archive archive) {
        seed = archive.carry(seed);
        chains = archive.carry(chains);
        names = carry(names, archive);
        plan = carry(plan, archive);
        sampler = carry(sampler, archive);
        usersValues = archive.carry(usersValues);
        code = carry(code, archive);
        probes = Probe.carry(probes, archive);
        opening = archive.carry(opening);
        inexact = archive.carry(inexact);
    }

    private static List<String> carry(List<String> texts, Archive archive) {
        return archive.carryList(texts, "", archive::carry);
    }

    private static Map<String, String> carry(Map<String, String> map, Archive archive) {
        List<String> keys = carry(List.copyOf(map.keySet()), archive);
        List<String> values = carry(List.copyOf(map.values()), archive);
        Map<String, String> carried = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            carried.put(keys.get(i), values.get(i));
        }
        return carried;
    }
}
