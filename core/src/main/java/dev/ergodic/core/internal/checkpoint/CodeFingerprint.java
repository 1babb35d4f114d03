package dev.ergodic.core.internal.checkpoint;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.CRC32C;

/** Checksums of class files, by which a changed algorithm is noticed without anybody having to say so. */
public final class CodeFingerprint {
    private static final String LIBRARY = "dev/ergodic/";

    private static final ClassValue<Map<String, String>> REACHED = new ClassValue<>() {
        @Override
        protected Map<String, String> computeValue(Class<?> type) {
            return reachedFrom(type);
        }
    };

    private CodeFingerprint() {}

    /** Returns the checksums of these classes, and of all that they refer to in Ergodic or in their own packages. */
    public static Map<String, String> of(Iterable<Class<?>> types) {
        Map<String, String> checksums = new TreeMap<>();
        // Another platform may round Math.exp differently, which is as good as other code.
        checksums.put(
                LIBRARY + "platform",
                System.getProperty("os.arch") + " " + Runtime.version().feature());
        types.forEach(type -> checksums.putAll(REACHED.get(type.getNestHost())));
        return checksums;
    }

    /** Returns whether a class, named with dots or slashes, is Ergodic's. */
    public static boolean isLibrary(String className) {
        return className.replace('.', '/').startsWith(LIBRARY);
    }

    /** Returns the classes that have changed or gone since they had the saved checksums. */
    public static List<String> changed(Map<String, String> saved, Map<String, String> current, Class<?> neighbour) {
        return saved.keySet().stream()
                .filter(name -> !Objects.equals(
                        saved.get(name),
                        current.containsKey(name) ? current.get(name) : checksum(classFile(name, neighbour))))
                .toList();
    }

    private static Map<String, String> reachedFrom(Class<?> type) {
        String own = type.getPackageName().replace('.', '/') + "/";
        // The constant pool holds the name of each class that is used as plain text.
        Pattern reference =
                Pattern.compile("(?:" + LIBRARY + (own.length() > 1 ? "|" + Pattern.quote(own) : "") + ")[\\w/$]+");
        Map<String, String> checksums = new HashMap<>();
        Set<String> seen = new HashSet<>();
        Deque<String> waiting = new ArrayDeque<>();
        for (Class<?> member : type.getNestMembers()) {
            waiting.add(member.getName().replace('.', '/'));
        }
        while (!waiting.isEmpty()) {
            String name = waiting.remove();
            byte[] code = seen.add(name) ? classFile(name, type) : new byte[0];
            if (code.length > 0) {
                checksums.put(name, checksum(code));
                for (Matcher used = reference.matcher(new String(code, StandardCharsets.ISO_8859_1)); used.find(); ) {
                    waiting.add(used.group());
                }
            }
        }
        return checksums;
    }

    private static byte[] classFile(String name, Class<?> neighbour) {
        ClassLoader loader = Objects.requireNonNullElse(neighbour.getClassLoader(), ClassLoader.getSystemClassLoader());
        try (InputStream in = loader.getResourceAsStream(name + ".class")) {
            return in == null ? new byte[0] : in.readAllBytes();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String checksum(byte[] code) {
        CRC32C checksum = new CRC32C();
        checksum.update(code);
        return Long.toHexString(checksum.getValue());
    }
}
