package dev.ergodic.core;

/** A reference with a gradient, which tempering needs when its kernel does. */
public interface GradientReference extends Reference, GradientLogDensity {}
