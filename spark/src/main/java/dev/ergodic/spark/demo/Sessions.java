package dev.ergodic.spark.demo;

import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/** The session of a program here. */
final class Sessions {
    private Sessions() {}

    /** Uses the cluster that {@code spark-submit} names, or else two local cores that listen on loopback alone. */
    static SparkSession open(String name) {
        SparkConf conf = new SparkConf().setAppName(name);
        if (!conf.contains("spark.master")) {
            conf.setMaster("local[2]")
                    .set("spark.driver.host", "127.0.0.1")
                    .set("spark.ui.enabled", "false")
                    .set("spark.sql.shuffle.partitions", "2");
        }
        return SparkSession.builder().config(conf).getOrCreate();
    }
}
