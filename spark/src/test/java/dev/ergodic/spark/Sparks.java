package dev.ergodic.spark;

import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.serializer.KryoSerializer;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** The session that tests share, since a JVM holds one at a time and it takes seconds to start. */
public final class Sparks {
    private static SparkSession session;

    private Sparks() {}

    /** Returns the session on two local cores. It uses Kryo, and the local cluster Java's serialisation. */
    public static SparkSession local() {
        return session != null && session.sparkContext().isLocal()
                ? session
                : open(new SparkConf().setMaster("local[2]").set("spark.serializer", KryoSerializer.class.getName()));
    }

    static SparkSession open(SparkConf conf) {
        close();
        conf.set("spark.driver.host", "127.0.0.1")
                .set("spark.ui.enabled", "false")
                .set("spark.sql.shuffle.partitions", "2")
                .set("spark.sql.warehouse.dir", "target/warehouse");
        session = SparkSession.builder().config(conf).getOrCreate();
        return session;
    }

    static void close() {
        if (session != null) {
            session.stop();
            session = null;
        }
    }

    static Dataset<Row> table(SparkSession spark, String schema, List<Row> rows) {
        return spark.createDataFrame(rows, StructType.fromDDL(schema));
    }
}
