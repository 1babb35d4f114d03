package dev.ergodic.core;

/** A reference with a Hessian, which tempering needs when its kernel does. */
public interface HessianReference extends GradientReference, HessianLogDensity {}
