/** Work that must go step by step: recurrences, long chains of scalars, hidden Markov models and ODEs. */
@NullMarked
package dev.ergodic.model.internal.loop;

import org.jspecify.annotations.NullMarked;
