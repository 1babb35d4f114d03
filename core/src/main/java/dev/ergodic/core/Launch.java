package dev.ergodic.core;

/** An execution that has not yet advanced, with its context. */
record Launch<R extends Result>(Context context, Execution<R> execution) {}
