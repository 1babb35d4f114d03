// Open, because a checkpoint tells one sampler from another by the fields of the objects that it holds.
open module dev.ergodic.targets {
    requires transitive dev.ergodic.core;
    requires jdk.management;
    requires static org.jspecify;

    exports dev.ergodic.targets;
}
