/** Methods that travel from an easy law to the target, and so find separate modes and the evidence. */
@NullMarked
package dev.ergodic.samplers.tempering;

import org.jspecify.annotations.NullMarked;
