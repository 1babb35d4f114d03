package dev.ergodic.core;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Picks variables by name. */
final class Selection {
    private Selection() {}

    /** Returns the indices of the wanted variables and of the elements of wanted arrays; all if none is wanted. */
    static int[] of(List<String> names, List<String> wanted) {
        if (wanted.isEmpty()) {
            return IntStream.range(0, names.size()).toArray();
        }
        Set<String> wantedSet = new HashSet<>(wanted);
        Set<String> missing = new LinkedHashSet<>(wanted);
        IntStream.Builder indices = IntStream.builder();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            String stem = stem(name);
            if (wantedSet.contains(name) || wantedSet.contains(stem)) {
                indices.add(i);
                missing.remove(name);
                missing.remove(stem);
            }
        }
        if (!missing.isEmpty()) {
            throw new IllegalArgumentException("there is no variable \""
                    + missing.iterator().next() + "\" among "
                    + names.stream().map(Selection::stem).distinct().limit(20).toList());
        }
        return indices.build().toArray();
    }

    private static String stem(String name) {
        int bracket = name.indexOf('[');
        return bracket < 0 ? name : name.substring(0, bracket);
    }
}
