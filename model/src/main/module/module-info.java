// Open, because a checkpoint tells one sampler from another by the fields of the objects that it holds.
open module dev.ergodic.model {
    requires transitive dev.ergodic.core;
    requires hipparchus.core;
    requires hipparchus.ode;
    requires org.apache.commons.numbers.gamma;
    requires org.apache.commons.rng.sampling;
    requires static org.jspecify;

    exports dev.ergodic.model;
}
