package dev.ergodic.examples.gallery;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The parameters of a request. Each is taken once, and a bad one is an {@link IllegalArgumentException}. */
final class Query {
    private static final Pattern NUMBER = Pattern.compile("-?(\\d+(\\.\\d*)?|\\.\\d+)([eE][-+]?\\d+)?");

    private final Map<String, String> unread = new LinkedHashMap<>();

    Query(@Nullable String raw) {
        for (String pair : raw == null || raw.isEmpty() ? new String[0] : raw.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            String name = URLDecoder.decode(parts[0], UTF_8);
            String value = parts.length == 2 ? URLDecoder.decode(parts[1], UTF_8) : "";
            if (unread.put(name, value) != null) {
                throw new IllegalArgumentException(name + " is given twice");
            }
        }
    }

    <T> T choice(String name, Map<String, T> options) {
        String key = unread.remove(name);
        T chosen = key == null ? null : options.get(key);
        if (chosen == null) {
            throw new IllegalArgumentException((key == null ? name + " is missing" : "there is no " + name + " " + key)
                    + ": choose from " + String.join(", ", options.keySet()));
        }
        return chosen;
    }

    double number(String name, double min, double max, boolean whole, double unlessGiven) {
        String text = unread.remove(name);
        if (text == null) {
            return unlessGiven;
        }
        double value = NUMBER.matcher(text).matches() ? Double.parseDouble(text) : Double.NaN;
        boolean allowed = value >= min && value <= max && (!whole || value == Math.rint(value));
        if (!allowed) {
            throw new IllegalArgumentException("%s must be a %s from %s to %s, but is \"%s\""
                    .formatted(name, whole ? "whole number" : "number", plain(min), plain(max), text));
        }
        return value;
    }

    int count(String name, int max, int unlessGiven) {
        return (int) number(name, 0, max, true, unlessGiven);
    }

    void requireNoMore() {
        if (!unread.isEmpty()) {
            throw new IllegalArgumentException("there is no setting " + String.join(" or ", unread.keySet()) + " here");
        }
    }

    private static String plain(double value) {
        return BigDecimal.valueOf(value).stripTrailingZeros().toPlainString();
    }
}
