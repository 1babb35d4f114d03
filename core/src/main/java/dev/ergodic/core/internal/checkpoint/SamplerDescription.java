package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.chain.MetricLearner;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A sampler's settings, read from its fields. A sampler is an immutable value, so those say all that there is to say,
 * and its author need write nothing. Transient fields are skipped, as are a user's fields that are not final.
 */
public final class SamplerDescription {
    private static final int DEEPEST = 16;
    private static final int MOST_LISTED = 200;
    private static final int MOST_OBJECTS = 1_000_000;

    private final Map<String, String> settings = new LinkedHashMap<>();
    private final Set<Class<?>> classes = new LinkedHashSet<>();
    private final Set<Object> enclosing = Collections.newSetFromMap(new IdentityHashMap<>());
    private final List<String> usersPaths = new ArrayList<>();
    private int objects;
    private long unlisted;
    private long usersValues;

    private SamplerDescription() {}

    /** Describes a sampler. */
    public static SamplerDescription of(Object sampler) {
        SamplerDescription description = new SamplerDescription();
        description.visit("sampler", sampler, false);
        description.settings.put("the rest of the sampler", Long.toHexString(description.unlisted));
        return description;
    }

    /** Returns the value of each field, by its path. The path {@code sampler} has the name of the class. */
    public Map<String, String> settings() {
        return settings;
    }

    /** Returns the classes of the objects that were met, but for Java's own. */
    public Set<Class<?>> classes() {
        return classes;
    }

    /** Returns whether it holds lambdas or a user's classes, whose fields do not tell what they do. */
    public boolean holdsCode() {
        // The first steps would not show a learner, and it cannot change the law that is sampled.
        return classes.stream()
                .anyMatch(type -> !MetricLearner.class.isAssignableFrom(type)
                        && (type.isHidden() || type.isAnonymousClass() || !CodeFingerprint.isLibrary(type.getName())));
    }

    /** Returns a hash of the values that the user's own objects hold, which no change to Ergodic's fields affects. */
    public long usersValues() {
        return usersValues;
    }

    /**
     * Returns whether an earlier description reached through an inner class to an outer object that it no longer holds.
     * The compiler of Java 17 kept that object even if it was unused, and {@link #usersValues()} then took it in.
     */
    public boolean lostOuterObjectSince(Map<String, String> earlier) {
        return earlier.keySet().stream().anyMatch(path -> path.contains(".this$") && !settings.containsKey(path));
    }

    /** Returns those of these paths that lead to a listed value in one of the user's own objects. */
    public Set<String> usersPathsAmong(Set<String> paths) {
        Set<String> shared = new LinkedHashSet<>(usersPaths);
        shared.retainAll(paths);
        return shared;
    }

    private void visit(String path, @Nullable Object value, boolean users) {
        if (value == null || !isComposite(value)) {
            note(path, value == null ? "none" : plain(value), users);
        } else if (enclosing.size() < DEEPEST && objects++ < MOST_OBJECTS && enclosing.add(value)) {
            visitParts(path, value, users);
            enclosing.remove(value);
        }
    }

    private void visitParts(String path, Object value, boolean users) {
        switch (value) {
            case Optional<?> optional -> visit(path, optional.orElse(null), users);
            case Object[] array -> visitParts(path, Arrays.asList(array), users);
            case Map<?, ?> map -> map.forEach((key, element) -> visit(path + "[" + plain(key) + "]", element, users));
            case Set<?> set -> {
                // A set may be in another order in another JVM.
                List<String> sorted =
                        set.stream().map(SamplerDescription::plain).sorted().toList();
                note(path, sorted.toString(), users);
            }
            case Collection<?> elements -> {
                int index = 0;
                for (Object element : elements) {
                    visit(path + "[" + index++ + "]", element, users);
                }
            }
            default -> visitFields(path, value);
        }
    }

    private void visitFields(String path, Object value) {
        boolean users = !CodeFingerprint.isLibrary(value.getClass().getName());
        classes.add(value.getClass());
        note(path, nameOf(value.getClass()), false);
        for (Class<?> type = value.getClass(); !isJavas(type); type = type.getSuperclass()) {
            Field[] fields = type.getDeclaredFields();
            Arrays.sort(fields, Comparator.comparing(Field::getName));
            for (Field field : fields) {
                int modifiers = field.getModifiers();
                if (!Modifier.isStatic(modifiers)
                        && !Modifier.isTransient(modifiers)
                        && (Modifier.isFinal(modifiers) || !users)
                        && field.trySetAccessible()) {
                    try {
                        visit(path + "." + field.getName(), field.get(value), users);
                    } catch (IllegalAccessException impossible) {
                        throw new IllegalStateException(impossible);
                    }
                }
            }
        }
    }

    private void note(String path, String text, boolean users) {
        long hash = text.chars().asLongStream().reduce(0, (sum, next) -> KeyedRandom.mix(sum + next));
        usersValues += users
                ? KeyedRandom.mix(
                        hash + path.substring(path.lastIndexOf('.') + 1).hashCode())
                : 0;
        // Which elements of a map come first may differ between JVMs, so elements are hashed and never listed.
        if (settings.size() < MOST_LISTED && path.indexOf('[') < 0) {
            settings.put(path, text.length() > MOST_LISTED ? Long.toHexString(hash) : text);
            if (users) {
                usersPaths.add(path);
            }
        } else {
            unlisted += KeyedRandom.mix(hash + path.hashCode());
        }
    }

    private static boolean isComposite(Object value) {
        return switch (value) {
            case Optional<?> _, Object[] _, Map<?, ?> _, Collection<?> _ -> true;
            case Enum<?> _ -> false;
            default -> !isJavas(value.getClass());
        };
    }

    private static String plain(@Nullable Object value) {
        return switch (value) {
            case null -> "null";
            case Enum<?> constant -> constant.name();
            case OptionalDouble optional -> optional.isPresent() ? digits(optional.getAsDouble()) : "none";
            case Double number -> digits(number);
            case String _, Boolean _, Character _, OptionalInt _, OptionalLong _, Duration _ -> value.toString();
            case Number number when number instanceof Comparable -> number.toString();
            case Object[] _ -> nameOf(value.getClass());
            default -> value.getClass().isArray() ? hashOfArray(value) : nameOf(value.getClass());
        };
    }

    /** Double.toString gives other digits in other versions of Java. */
    private static String digits(double number) {
        return number % 1 == 0 || !Double.isFinite(number)
                ? String.format(Locale.ROOT, "%.0f", number)
                : new BigDecimal(number)
                        .round(new MathContext(15))
                        .stripTrailingZeros()
                        .toString();
    }

    private static String hashOfArray(Object array) {
        long hash = 0;
        for (int i = 0; i < Array.getLength(array); i++) {
            hash = KeyedRandom.mix(hash
                    + 1
                    + (array instanceof double[] numbers
                            ? Double.doubleToLongBits(numbers[i])
                            : Array.get(array, i).hashCode()));
        }
        return Array.getLength(array) + " values with the hash " + Long.toHexString(hash);
    }

    private static String nameOf(Class<?> type) {
        return type.isHidden() || type.isAnonymousClass()
                ? "code in " + type.getNestHost().getName()
                : type.getName();
    }

    private static boolean isJavas(Class<?> type) {
        ClassLoader loader = type.getClassLoader();
        return loader == null || loader.equals(ClassLoader.getPlatformClassLoader());
    }
}
