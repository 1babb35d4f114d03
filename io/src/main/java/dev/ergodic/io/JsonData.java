package dev.ergodic.io;

import static dev.ergodic.io.FileFormatException.quote;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/** A data file in Stan's JSON format. It needs no mapper, which takes longer to start than many a model to fit. */
final class JsonData implements DataSource {
    private static final JsonFactory JSON = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(DataFile.MAX_NESTING)
                    .build())
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(
                    JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                    JsonReadFeature.ALLOW_JAVA_COMMENTS,
                    JsonReadFeature.ALLOW_TRAILING_COMMA)
            .build();

    /** What a file may hold, but is no data. */
    private enum Unusable {
        NULL,
        OBJECT
    }

    private final Path file;
    /** Each is a number, a text, a boolean, an {@link Unusable}, or a list of such values or lists. */
    private final Map<String, Object> values = new LinkedHashMap<>();

    JsonData(Path file, byte[] bytes) {
        this.file = file;
        try (JsonParser parser = JSON.createParser(ObjectReadContext.empty(), bytes)) {
            if (parser.nextToken() != JsonToken.START_OBJECT) {
                throw error("expected one JSON object of named values, such as {\"N\": 2, \"y\": [0.5, 1.5]}");
            }
            while (parser.nextValue() != JsonToken.END_OBJECT) {
                values.put(parser.currentName(), read(parser));
            }
            if (parser.nextToken() != null) {
                throw error("expected one JSON object, but more follows" + at(parser.currentTokenLocation()));
            }
        } catch (JacksonException e) {
            throw error("cannot be read as JSON" + at(e.getLocation()) + ": " + e.getOriginalMessage());
        }
    }

    private static Object read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_ARRAY -> {
                List<Object> elements = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    elements.add(read(parser));
                }
                yield elements;
            }
            case START_OBJECT -> {
                parser.skipChildren();
                yield Unusable.OBJECT;
            }
            case VALUE_NUMBER_INT -> parser.getNumberValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE, VALUE_FALSE -> parser.getBooleanValue();
            case VALUE_NULL -> Unusable.NULL;
            default -> parser.getString();
        };
    }

    private static String at(@Nullable TokenStreamLocation location) {
        return location == null || location.getLineNr() < 1
                ? ""
                : " at line " + location.getLineNr() + ", column " + location.getColumnNr();
    }

    @Override
    public List<String> names() {
        return List.copyOf(values.keySet());
    }

    @Override
    public Field field(String name) {
        Object value = values.get(name);
        if (value == null) {
            throw error("there is no " + quote(name) + ". The names are " + FileFormatException.some(names()));
        }
        return new Array(name, value);
    }

    private FileFormatException error(String message) {
        return new FileFormatException(file, message);
    }

    private static String describe(Object value) {
        return switch (value) {
            case List<?> array -> "an array of " + array.size();
            case String text -> "the text " + quote(text);
            case Unusable.NULL -> "null";
            case Unusable.OBJECT -> "an object";
            default -> value.toString();
        };
    }

    /** The lengths of the first array at each depth. */
    private static IntStream lengths(Object value) {
        return value instanceof List<?> array
                ? IntStream.concat(
                        IntStream.of(array.size()), array.isEmpty() ? IntStream.empty() : lengths(array.getFirst()))
                : IntStream.empty();
    }

    /** A value whose arrays have been checked to be rectangular. */
    private final class Array implements Field {
        private final String name;
        private final int[] shape;
        private final List<Object> leaves = new ArrayList<>();

        Array(String name, Object value) {
            this.name = name;
            shape = lengths(value).toArray();
            collect(value, 0);
        }

        private void collect(Object value, int depth) {
            if (depth == shape.length) {
                leaves.add(value);
            } else if (value instanceof List<?> array && array.size() == shape[depth]) {
                array.forEach(element -> collect(element, depth + 1));
            } else {
                throw error(quote(name) + " is not rectangular: after " + leaves.size() + " values, an array of "
                        + shape[depth] + " was expected, but there is " + describe(value));
            }
        }

        @Override
        public int[] shape() {
            return shape;
        }

        @Override
        public double[] numbers() {
            return IntStream.range(0, leaves.size()).mapToDouble(this::number).toArray();
        }

        private double number(int index) {
            double value = switch (leaves.get(index)) {
                case Number number -> number.doubleValue();
                case String text -> Numerals.infinity(text);
                default -> Double.NaN;
            };
            if (Double.isNaN(value)) {
                throw wrongKind(index, "a number");
            }
            return value;
        }

        @Override
        public String text(int index) {
            return switch (leaves.get(index)) {
                case Unusable _, List<?> _ -> throw wrongKind(index, "a text");
                case Object leaf -> leaf.toString().strip();
            };
        }

        private FileFormatException wrongKind(int index, String kind) {
            return error(place(index) + " is " + describe(leaves.get(index)) + ", not " + kind);
        }

        @Override
        public String place(int index) {
            StringBuilder indices = new StringBuilder();
            for (int d = shape.length - 1, rest = index; d >= 0; rest /= shape[d], d--) {
                indices.insert(0, "[" + rest % shape[d] + "]");
            }
            return name + indices;
        }
    }
}
