package dev.ergodic.spark;

import static org.apache.spark.sql.functions.xxhash64;

import dev.ergodic.core.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/** A dataset as cached shards, and passes over them in a fixed order. */
final class Shards implements AutoCloseable {
    /** Bounds what a partition needs beyond the cache while it is read. */
    private static final int SHARD_ROWS = 1 << 16;

    private final JavaRDD<Shard> cached;
    /** The content of each partition when it was first read. */
    private final List<Reply<String>> partitions;

    private final AtomicLong passes = new AtomicLong();
    private volatile boolean closed;

    /** What a task does with each shard of its partition, in order. */
    @FunctionalInterface
    interface Fold<T> extends Serializable {
        /** Returns the result so far, which is null at first. The shard has {@code offset} rows before it. */
        @Nullable
        T add(@Nullable T soFar, Shard shard, long offset);
    }

    /** What a task does with a shard, where it has nothing to say unless it throws. */
    @FunctionalInterface
    interface Visit extends Serializable {
        void to(Shard shard);
    }

    /** What a task found in its partition. Not a record, since Spark's Kryo cannot write those. */
    private static final class Reply<T> implements Serializable {
        private static final long serialVersionUID = 1;

        int shards;
        long rows;
        long fingerprint;

        @Nullable
        T result;
    }

    Shards(Dataset<?> data, Shipped<ShardedModel.Builder> builder) {
        String[] names = data.columns();
        Column[] columns = Columns.at(IntStream.range(0, names.length));
        // A partition that is read again after a loss may come in another order, and would then round differently.
        Dataset<Row> hashed = Columns.byPlace(data).withColumn("hash", xxhash64(columns));
        cached = hashed.sortWithinPartitions(Stream.concat(Stream.of(hashed.col("hash")), Stream.of(columns))
                        .toArray(Column[]::new))
                .javaRDD()
                .mapPartitions(rows -> cut(rows, names, builder))
                .persist(StorageLevels.MEMORY_AND_DISK);
        try {
            partitions = replies((_, _, _) -> null);
        } catch (Throwable failure) {
            close();
            throw failure;
        }
    }

    int count() {
        return partitions.stream().mapToInt(partition -> partition.shards).sum();
    }

    long rows() {
        return partitions.stream().mapToLong(partition -> partition.rows).sum();
    }

    long passes() {
        return passes.get();
    }

    /** Returns the sum of the shards' answers. */
    double[] sum(Query query) {
        passes.incrementAndGet();
        List<double[]> sums = fold((sum, shard, _) -> plus(sum, shard.answer(query)));
        return sums.stream().reduce(Shards::plus).orElseThrow();
    }

    /** Returns evenly spaced rows, or all if there are no more. Rows lie in the order of their hashes, so at random. */
    List<Row> sample(int most) {
        double spacing = Math.max(1, (double) rows() / most);
        long[] starts = new long[partitions.size()];
        for (int i = 1; i < starts.length; i++) {
            starts[i] = starts[i - 1] + partitions.get(i - 1).rows;
        }
        List<List<Row>> samples = fold((soFar, shard, offset) -> {
            List<Row> sample = soFar == null ? new ArrayList<>() : soFar;
            long first = starts[TaskContext.getPartitionId()] + offset;
            for (int row = 0; row < shard.rows.size(); row++) {
                if (Math.floor((first + row + 1) / spacing + 0.5) > Math.floor((first + row) / spacing + 0.5)) {
                    sample.add(shard.rows.row(row));
                }
            }
            return sample;
        });
        return samples.stream().flatMap(List::stream).toList();
    }

    void visitAll(Visit visit) {
        fold((_, shard, _) -> {
            visit.to(shard);
            return null;
        });
    }

    /** Visits the first shard of the partition with the most rows. */
    void visitLargest(Visit visit) {
        int largest = partitions.indexOf(Collections.max(partitions, Comparator.comparingLong(each -> each.rows)));
        fold((_, shard, offset) -> {
            if (offset == 0 && TaskContext.getPartitionId() == largest) {
                visit.to(shard);
            }
            return null;
        });
    }

    /** Returns the result of each partition that has one. */
    <T> List<T> fold(Fold<T> fold) {
        if (closed) {
            throw new IllegalStateException("the sharded model is closed");
        }
        List<Reply<T>> replies = replies(fold);
        if (IntStream.range(0, replies.size())
                .anyMatch(i -> replies.get(i).fingerprint != partitions.get(i).fingerprint)) {
            throw new IllegalStateException("A partition was lost, and had other rows when Spark read it again."
                    + " Shard data that do not change, with no random or time-dependent step");
        }
        return replies.stream()
                .map(reply -> reply.result)
                .filter(Objects::nonNull)
                .toList();
    }

    @Override
    public void close() {
        closed = true;
        if (!cached.context().isStopped()) {
            cached.unpersist(false);
        }
    }

    private <T> List<Reply<T>> replies(Fold<T> fold) {
        JavaRDD<Reply<T>> work = cached.mapPartitions(shards -> {
            Reply<T> reply = new Reply<>();
            shards.forEachRemaining(shard -> {
                reply.result = fold.add(reply.result, shard, reply.rows);
                reply.shards++;
                reply.rows += shard.rows.size();
                reply.fingerprint += shard.fingerprint;
            });
            return List.of(reply).iterator();
        });
        return Jobs.collect(work, () -> {});
    }

    private static double[] plus(double @Nullable [] sum, double[] term) {
        if (sum == null) {
            return term;
        }
        Vectors.addScaled(sum, 1, term);
        return sum;
    }

    private static Iterator<Shard> cut(Iterator<Row> rows, String[] names, Shipped<ShardedModel.Builder> builder) {
        return Stream.generate(() -> {
                    List<Row> block = new ArrayList<>();
                    while (block.size() < SHARD_ROWS && rows.hasNext()) {
                        block.add(rows.next());
                    }
                    return block;
                })
                .takeWhile(block -> !block.isEmpty())
                .map(block -> new Shard(names, block, builder))
                .iterator();
    }
}
