package dev.ergodic.core;

/** A reference with third derivatives, which tempering needs when its kernel does. */
public interface ThirdOrderReference extends HessianReference, ThirdOrderLogDensity {}
