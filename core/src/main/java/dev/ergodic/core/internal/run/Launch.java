package dev.ergodic.core.internal.run;

import dev.ergodic.core.Execution;
import dev.ergodic.core.Result;

/** An execution that has not yet advanced, with its context. */
public record Launch<R extends Result>(RunContext context, Execution<R> execution) {}
