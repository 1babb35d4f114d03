module dev.ergodic.core {
    requires transitive dev.ergodic.diagnostics;
    requires transitive org.apache.commons.rng.api;
    requires transitive org.apache.commons.rng.core;
    requires transitive org.apache.commons.statistics.distribution;
    requires ejml.core;
    requires ejml.ddense;
    requires org.apache.commons.numbers.arrays;
    requires org.apache.commons.rng.sampling;
    requires static org.jspecify;

    exports dev.ergodic.core;
    exports dev.ergodic.core.chain;
    exports dev.ergodic.core.internal to
            dev.ergodic.io,
            dev.ergodic.model,
            dev.ergodic.samplers,
            dev.ergodic.spark,
            dev.ergodic.targets;
}
