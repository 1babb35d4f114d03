package dev.ergodic.model.internal.family;

import dev.ergodic.model.Expr;

/** A continuous family that finds the probability of an interval without both tails at both of its ends. */
interface IntervalMass {
    /** Returns log P(from < X ≤ to) for finite, increasing ends that do not lie outside the support. */
    Expr logMassBetween(Expr from, Expr to, Expr... a);
}
