module dev.ergodic.diagnostics {
    requires JTransforms;
    requires org.apache.commons.numbers.arrays;
    requires org.apache.commons.statistics.distribution;
    requires static org.jspecify;

    exports dev.ergodic.diagnostics;
    exports dev.ergodic.diagnostics.internal to
            dev.ergodic.core,
            dev.ergodic.model;
}
