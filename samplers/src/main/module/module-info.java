// Open, because a checkpoint tells one sampler from another by the fields of the objects that it holds.
open module dev.ergodic.samplers {
    requires transitive dev.ergodic.core;
    requires ejml.core;
    requires ejml.ddense;
    requires org.apache.commons.numbers.arrays;
    requires static org.jspecify;

    exports dev.ergodic.samplers.adapt;
    exports dev.ergodic.samplers.approximate;
    exports dev.ergodic.samplers.ensemble;
    exports dev.ergodic.samplers.gibbs;
    exports dev.ergodic.samplers.hamiltonian;
    exports dev.ergodic.samplers.independent;
    exports dev.ergodic.samplers.langevin;
    exports dev.ergodic.samplers.metropolis;
    exports dev.ergodic.samplers.particles;
    exports dev.ergodic.samplers.pdmp;
    exports dev.ergodic.samplers.slice;
    exports dev.ergodic.samplers.tempering;
}
