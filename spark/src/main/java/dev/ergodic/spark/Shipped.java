package dev.ergodic.spark;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.Objects;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.JavaSerializer;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** A user's function as bytes, so that one which cannot travel fails at once, and Kryo never meets a lambda. */
final class Shipped<F extends Serializable> implements Serializable {
    private static final long serialVersionUID = 1;

    private final byte[] bytes;
    private transient @Nullable F function;

    Shipped(F function) {
        ByteArrayOutputStream written = new ByteArrayOutputStream();
        // Spark's own serialiser needs JVM flags to report a failure.
        try (ObjectOutputStream out = new ObjectOutputStream(written)) {
            out.writeObject(Objects.requireNonNull(function, "function"));
        } catch (NotSerializableException culprit) {
            throw new IllegalArgumentException(
                    "The function captures a " + culprit.getMessage() + ", which cannot be sent to executors. Create"
                            + " it inside the function, or capture only the values that you need from it",
                    culprit);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        bytes = written.toByteArray();
    }

    /** Returns this JVM's copy of the function. */
    synchronized F get() {
        if (function == null) {
            // Spark's reader finds the classes in the user's jars.
            function = new JavaSerializer(new SparkConf(false))
                    .newInstance()
                    .deserialize(ByteBuffer.wrap(bytes), ClassTag.<F>apply(Serializable.class));
        }
        return Objects.requireNonNull(function);
    }
}
