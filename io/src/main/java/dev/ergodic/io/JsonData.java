package dev.ergodic.io;

import static dev.ergodic.io.FileFormatException.quote;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A data file in Stan's JSON format. */
final class JsonData implements DataSource {
    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxNestingDepth(DataFile.MAX_NESTING)
                            .build())
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION, StreamReadFeature.USE_FAST_DOUBLE_PARSER)
                    .enable(
                            JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS,
                            JsonReadFeature.ALLOW_JAVA_COMMENTS,
                            JsonReadFeature.ALLOW_TRAILING_COMMA)
                    .build())
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Path file;
    private final JsonNode root;

    JsonData(Path file, byte[] bytes) throws IOException {
        this.file = file;
        try {
            root = MAPPER.readTree(bytes);
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            String place = at == null ? "" : " at line " + at.getLineNr() + ", column " + at.getColumnNr();
            throw new FileFormatException(file, "cannot be read as JSON" + place + ": " + e.getOriginalMessage());
        }
        if (!root.isObject()) {
            throw new FileFormatException(
                    file, "expected one JSON object of named values, such as {\"N\": 2, \"y\": [0.5, 1.5]}");
        }
    }

    @Override
    public List<String> names() {
        return root.properties().stream().map(Map.Entry::getKey).toList();
    }

    @Override
    public Field field(String name) {
        JsonNode node = root.get(name);
        if (node == null) {
            throw new FileFormatException(
                    file, "there is no " + quote(name) + ". The names are " + FileFormatException.some(names()));
        }
        return new Array(name, node);
    }

    /** A value whose arrays have been checked to be rectangular. */
    private final class Array implements Field {
        private final String name;
        private final int[] shape;
        private final List<JsonNode> leaves = new ArrayList<>();

        Array(String name, JsonNode node) {
            this.name = name;
            shape = Stream.iterate(node, JsonNode::isArray, outer -> outer.path(0))
                    .mapToInt(JsonNode::size)
                    .toArray();
            collect(node, 0);
        }

        private void collect(JsonNode node, int depth) {
            if (depth == shape.length) {
                leaves.add(node);
            } else if (node.isArray() && node.size() == shape[depth]) {
                node.forEach(child -> collect(child, depth + 1));
            } else {
                throw new FileFormatException(
                        file,
                        quote(name) + " is not rectangular: after " + leaves.size() + " values, an array of "
                                + shape[depth] + " was expected, but there is " + quote(node.toString()));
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
            JsonNode leaf = leaves.get(index);
            double value = leaf.isNumber() ? leaf.doubleValue() : Numerals.infinity(leaf.asText());
            if (Double.isNaN(value)) {
                throw wrongKind(index, "a number");
            }
            return value;
        }

        @Override
        public String text(int index) {
            JsonNode leaf = leaves.get(index);
            if (leaf.isNull() || leaf.isContainerNode()) {
                throw wrongKind(index, "a text");
            }
            return leaf.asText().strip();
        }

        private FileFormatException wrongKind(int index, String kind) {
            JsonNode leaf = leaves.get(index);
            String found = leaf.isContainerNode()
                    ? "an array or object"
                    : (leaf.isTextual() ? "the text " + quote(leaf.asText()) : leaf.asText());
            return new FileFormatException(file, place(index) + " is " + found + ", not " + kind);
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
