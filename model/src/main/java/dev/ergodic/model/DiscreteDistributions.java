package dev.ergodic.model;

import dev.ergodic.model.internal.family.Bernoulli;
import dev.ergodic.model.internal.family.BernoulliLogit;
import dev.ergodic.model.internal.family.BetaBinomial;
import dev.ergodic.model.internal.family.Binomial;
import dev.ergodic.model.internal.family.BinomialLogit;
import dev.ergodic.model.internal.family.Categorical;
import dev.ergodic.model.internal.family.NegativeBinomial;
import dev.ergodic.model.internal.family.Ordinal;
import dev.ergodic.model.internal.family.Poisson;
import dev.ergodic.model.internal.family.PoissonLog;

/** The part of {@link Distributions} for counts. */
public abstract class DiscreteDistributions extends FurtherContinuousDistributions {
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

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(Expr trials, Expr alpha, Expr beta) {
        return BetaBinomial.FAMILY.of(trials, alpha, beta);
    }

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(Expr trials, Expr alpha, double beta) {
        return betaBinomial(trials, alpha, Real.of(beta));
    }

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(Expr trials, double alpha, Expr beta) {
        return betaBinomial(trials, Real.of(alpha), beta);
    }

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(Expr trials, double alpha, double beta) {
        return betaBinomial(trials, Real.of(alpha), Real.of(beta));
    }

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(double trials, Expr alpha, Expr beta) {
        return betaBinomial(Real.of(trials), alpha, beta);
    }

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(double trials, Expr alpha, double beta) {
        return betaBinomial(Real.of(trials), alpha, Real.of(beta));
    }

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(double trials, double alpha, Expr beta) {
        return betaBinomial(Real.of(trials), Real.of(alpha), beta);
    }

    /** The successes in trials whose common probability is drawn from beta(alpha, beta). */
    public static Distribution betaBinomial(double trials, double alpha, double beta) {
        return betaBinomial(Real.of(trials), Real.of(alpha), Real.of(beta));
    }

    /** Counts with variance mean + mean² / shape: Stan's {@code neg_binomial_2}. */
    public static Distribution negativeBinomial(Expr mean, Expr shape) {
        return NegativeBinomial.BY_MEAN.of(mean, shape);
    }

    /** Counts with variance mean + mean² / shape: Stan's {@code neg_binomial_2}. */
    public static Distribution negativeBinomial(Expr mean, double shape) {
        return negativeBinomial(mean, Real.of(shape));
    }

    /** Counts with variance mean + mean² / shape: Stan's {@code neg_binomial_2}. */
    public static Distribution negativeBinomial(double mean, Expr shape) {
        return negativeBinomial(Real.of(mean), shape);
    }

    /** Counts with variance mean + mean² / shape: Stan's {@code neg_binomial_2}. */
    public static Distribution negativeBinomial(double mean, double shape) {
        return negativeBinomial(Real.of(mean), Real.of(shape));
    }

    /** The negative binomial distribution, by the logarithm of its mean. */
    public static Distribution negativeBinomialLog(Expr logMean, Expr shape) {
        return NegativeBinomial.BY_LOG_MEAN.of(logMean, shape);
    }

    /** The negative binomial distribution, by the logarithm of its mean. */
    public static Distribution negativeBinomialLog(Expr logMean, double shape) {
        return negativeBinomialLog(logMean, Real.of(shape));
    }

    /** The negative binomial distribution, by the logarithm of its mean. */
    public static Distribution negativeBinomialLog(double logMean, Expr shape) {
        return negativeBinomialLog(Real.of(logMean), shape);
    }

    /** The negative binomial distribution, by the logarithm of its mean. */
    public static Distribution negativeBinomialLog(double logMean, double shape) {
        return negativeBinomialLog(Real.of(logMean), Real.of(shape));
    }

    /** One of 0 to K − 1, by a vector of K probabilities, or a matrix with a row for each value. */
    public static Distribution categorical(Expr probabilities) {
        return Categorical.of(probabilities, false);
    }

    /** The categorical distribution whose probabilities are the softmax of {@code logits}. */
    public static Distribution categoricalLogit(Expr logits) {
        return Categorical.of(logits, true);
    }

    /** How many of the increasing cutpoints lie below the predictor plus logistic noise. */
    public static Distribution orderedLogistic(Expr predictor, Vec cutpoints) {
        return Ordinal.LOGISTIC.of(predictor, cutpoints);
    }

    /** How many of the increasing cutpoints lie below the predictor plus logistic noise. */
    public static Distribution orderedLogistic(double predictor, Vec cutpoints) {
        return orderedLogistic(Real.of(predictor), cutpoints);
    }

    /** How many of the increasing cutpoints lie below the predictor plus standard normal noise. */
    public static Distribution orderedProbit(Expr predictor, Vec cutpoints) {
        return Ordinal.PROBIT.of(predictor, cutpoints);
    }

    /** How many of the increasing cutpoints lie below the predictor plus standard normal noise. */
    public static Distribution orderedProbit(double predictor, Vec cutpoints) {
        return orderedProbit(Real.of(predictor), cutpoints);
    }
}
