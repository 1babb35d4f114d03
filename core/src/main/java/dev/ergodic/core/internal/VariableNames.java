package dev.ergodic.core.internal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Picks variables by name, and speaks of them in messages, briefly however many there are. */
public final class VariableNames {
    private VariableNames() {}

    /** Returns {@code theta} for {@code theta[3]}. */
    public static String base(String name) {
        int bracket = name.indexOf('[');
        return bracket < 0 ? name : name.substring(0, bracket);
    }

    /** Returns the indices of the wanted variables and of the elements of wanted arrays; all if none is wanted. */
    public static int[] select(List<String> names, List<String> wanted) {
        Set<String> asked = new HashSet<>(wanted);
        Set<String> missing = new LinkedHashSet<>(wanted);
        IntStream.Builder indices = IntStream.builder();
        for (int i = 0; i < names.size(); i++) {
            String name = names.get(i);
            if (asked.isEmpty() || asked.contains(name) || asked.contains(base(name))) {
                indices.add(i);
                missing.remove(name);
                missing.remove(base(name));
            }
        }
        if (!missing.isEmpty()) {
            throw unknown(missing.iterator().next(), names);
        }
        return indices.build().toArray();
    }

    /** Returns the names whose indices pass a test. */
    public static List<String> where(List<String> names, IntPredicate test) {
        return IntStream.range(0, names.size())
                .filter(test)
                .mapToObj(names::get)
                .toList();
    }

    /** Returns the first few items, and how many more there are. */
    public static String list(List<?> items, int most) {
        String first = items.stream().limit(most).map(String::valueOf).collect(Collectors.joining(", "));
        return items.size() > most ? first + " and " + (items.size() - most) + " more" : first;
    }

    /** Returns the error for a name that is not among {@code names}. */
    public static IllegalArgumentException unknown(String name, List<String> names) {
        Map<String, List<String>> arrays = names.stream()
                .collect(Collectors.groupingBy(VariableNames::base, LinkedHashMap::new, Collectors.toList()));
        List<String> near = new ArrayList<>();
        List<String> all = new ArrayList<>();
        arrays.forEach((base, elements) -> {
            String range = elements.getFirst() + (elements.size() > 1 ? " to " + elements.getLast() : "");
            all.add(range);
            if (base.equalsIgnoreCase(base(name).strip())) {
                near.add(range);
            }
        });
        return new IllegalArgumentException("there is no variable \"" + name + "\": "
                + (near.isEmpty() ? "the variables are " + list(all, 20) : "did you mean " + list(near, 20) + "?"));
    }
}
