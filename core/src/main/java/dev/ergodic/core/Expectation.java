package dev.ergodic.core;

/**
 * The estimated mean of a function under a target.
 *
 * @param standardError its Monte Carlo error, or NaN if the method has none
 */
public record Expectation(double value, double standardError) {}
