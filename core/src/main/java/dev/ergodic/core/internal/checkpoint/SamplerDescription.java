package dev.ergodic.core.internal.checkpoint;

import dev.ergodic.core.KeyedRandom;
import dev.ergodic.core.chain.MetricLearner;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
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
        } else {
            unlisted += KeyedRandom.mix(hash + path.hashCode());
        }
    }

    private static boolean isComposite(Object value) {
        return value instanceof Optional
                || value instanceof Object[]
                || value instanceof Map
                || value instanceof Collection
                || !(isJavas(value.getClass()) || value instanceof Enum);
    }

    private static String plain(@Nullable Object value) {
        if (value instanceof Enum<?> constant) {
            return constant.name();
        }
        if (value instanceof OptionalDouble optional) {
            return optional.isPresent() ? plain(optional.getAsDouble()) : "none";
        }
        if (value instanceof Double number) {
            // Double.toString gives other digits in other versions of Java.
            return number % 1 == 0 || !Double.isFinite(number)
                    ? String.format(Locale.ROOT, "%.0f", number)
                    : new BigDecimal(number)
                            .round(new MathContext(15))
                            .stripTrailingZeros()
                            .toString();
        }
        if (value == null
                || value instanceof String
                || value instanceof Boolean
                || value instanceof Character
                || value instanceof OptionalInt
                || value instanceof OptionalLong
                || value instanceof Duration
                || (value instanceof Number && value instanceof Comparable)) {
            return String.valueOf(value);
        }
        return value.getClass().isArray() && !(value instanceof Object[])
                ? hashOfArray(value)
                : nameOf(value.getClass());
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
