package dev.ergodic.model;

import dev.ergodic.model.internal.family.Bernoulli;
import dev.ergodic.model.internal.family.BernoulliLogit;
import dev.ergodic.model.internal.family.Binomial;
import dev.ergodic.model.internal.family.BinomialLogit;
import dev.ergodic.model.internal.family.Poisson;
import dev.ergodic.model.internal.family.PoissonLog;

/** The part of {@link Distributions} for counts. */
public abstract class DiscreteDistributions extends ContinuousDistributions {
    DiscreteDistributions() {}

    /** One trial: 1 with the given probability, else 0. */
    public static Distribution bernoulli(Expr probability) {
        return Bernoulli.FAMILY.of(probability);
    }

    /** One trial: 1 with the given probability, else 0. */
    public static Distribution bernoulli(double probability) {
        return bernoulli(Real.of(probability));
    }

    /** One trial with the given log odds of a 1. */
    public static Distribution bernoulliLogit(Expr logOdds) {
        return BernoulliLogit.FAMILY.of(logOdds);
    }

    /** One trial with the given log odds of a 1. */
    public static Distribution bernoulliLogit(double logOdds) {
        return bernoulliLogit(Real.of(logOdds));
    }

    /** The number of successes in independent trials. */
    public static Distribution binomial(Expr trials, Expr probability) {
        return Binomial.FAMILY.of(trials, probability);
    }

    /** The number of successes in independent trials. */
    public static Distribution binomial(Expr trials, double probability) {
        return binomial(trials, Real.of(probability));
    }

    /** The number of successes in independent trials. */
    public static Distribution binomial(double trials, Expr probability) {
        return binomial(Real.of(trials), probability);
    }

    /** The number of successes in independent trials. */
    public static Distribution binomial(double trials, double probability) {
        return binomial(Real.of(trials), Real.of(probability));
    }

    /** The number of successes in independent trials with the given log odds. */
    public static Distribution binomialLogit(Expr trials, Expr logOdds) {
        return BinomialLogit.FAMILY.of(trials, logOdds);
    }

    /** The number of successes in independent trials with the given log odds. */
    public static Distribution binomialLogit(Expr trials, double logOdds) {
        return binomialLogit(trials, Real.of(logOdds));
    }

    /** The number of successes in independent trials with the given log odds. */
    public static Distribution binomialLogit(double trials, Expr logOdds) {
        return binomialLogit(Real.of(trials), logOdds);
    }

    /** The number of successes in independent trials with the given log odds. */
    public static Distribution binomialLogit(double trials, double logOdds) {
        return binomialLogit(Real.of(trials), Real.of(logOdds));
    }

    /** The Poisson distribution. */
    public static Distribution poisson(Expr rate) {
        return Poisson.FAMILY.of(rate);
    }

    /** The Poisson distribution. */
    public static Distribution poisson(double rate) {
        return poisson(Real.of(rate));
    }

    /** The Poisson distribution, by the logarithm of its rate. */
    public static Distribution poissonLog(Expr logRate) {
        return PoissonLog.FAMILY.of(logRate);
    }

    /** The Poisson distribution, by the logarithm of its rate. */
    public static Distribution poissonLog(double logRate) {
        return poissonLog(Real.of(logRate));
    }
}
