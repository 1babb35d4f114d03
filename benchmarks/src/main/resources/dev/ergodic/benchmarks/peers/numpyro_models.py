"""The NumPyro twins of the Stan programs. Each function prepares its data once and returns the model."""

import jax
import jax.numpy as jnp
import numpy as np
import numpyro.distributions as dist
from numpyro import deterministic, factor, sample
from numpyro.distributions import constraints


def flat(support=constraints.real, shape=()):
    return dist.ImproperUniform(support, (), shape)


def half_student_t(name, df, scale):
    value = sample(name, flat(constraints.positive))
    factor(name + "_prior", dist.StudentT(df, 0, scale).log_prob(value))
    return value


def normals(name, size, scale=1.0, centre=0.0):
    return sample(name, dist.Normal(centre, scale).expand([size]))


def eight_schools(data):
    def model():
        mu = sample("mu", dist.Normal(0, 5))
        tau = sample("tau", dist.HalfCauchy(5))
        theta = deterministic("theta", mu + tau * normals("z", 8))
        sample("y", dist.Normal(theta, data["sigma"]), obs=data["y"])

    return model


def wells(data):
    d, a, e = (c - c.mean() for c in (data["dist"] / 100, data["arsenic"], data["educ"] / 4))
    x = np.column_stack([d, a, e, d * a, d * e, a * e])

    def model():
        logits = sample("alpha", flat()) + x @ sample("beta", flat(shape=(6,)))
        sample("switched", dist.Bernoulli(logits=logits), obs=data["switched"])

    return model


def radon(data):
    county = data["county_idx"] - 1

    def by_county(name):
        centre = sample("mu_" + name, dist.Normal(0, 10))
        spread = sample("sigma_" + name, dist.HalfNormal(1))
        return deterministic(name, centre + spread * normals("z_" + name, int(data["J"])))

    def model():
        mean = by_county("alpha")[county] + data["floor_measure"] * by_county("beta")[county]
        sample("log_radon", dist.Normal(mean, sample("sigma_y", dist.HalfNormal(1))), obs=data["log_radon"])

    return model


def kidiq(data):
    school, iq = data["mom_hs"], data["mom_iq"]
    x = np.column_stack([np.ones(len(iq)), school, iq, school * iq])

    def model():
        mean = x @ sample("beta", flat(shape=(4,)))
        sample("kid_score", dist.Normal(mean, sample("sigma", dist.HalfCauchy(2.5))), obs=data["kid_score"])

    return model


def diamonds(data):
    x = data["X"][:, 1:] - data["X"][:, 1:].mean(axis=0)

    def model():
        mean = sample("Intercept", dist.StudentT(3, 8, 10)) + x @ normals("b", x.shape[1])
        sample("Y", dist.Normal(mean, half_student_t("sigma", 3, 10)), obs=data["Y"])

    return model


def arK(data):
    y, order = data["y"], int(data["K"])
    lags = np.column_stack([y[order - k : -k] for k in range(1, order + 1)])

    def model():
        mean = sample("alpha", dist.Normal(0, 10)) + lags @ normals("beta", order, 10)
        sample("y", dist.Normal(mean, sample("sigma", dist.HalfCauchy(2.5))), obs=y[order:])

    return model


def garch(data):
    y, first = data["y"], data["sigma1"] ** 2

    def model():
        mu = sample("mu", flat())
        alpha0 = sample("alpha0", flat(constraints.positive))
        alpha1 = sample("alpha1", dist.Uniform(0, 1))
        beta1 = deterministic("beta1", (1 - alpha1) * sample("share", dist.Uniform(0, 1)))
        factor("jacobian", jnp.log1p(-alpha1))
        shocks = alpha0 + alpha1 * (y[:-1] - mu) ** 2
        _, later = jax.lax.scan(lambda variance, shock: (shock + beta1 * variance,) * 2, first, shocks)
        sample("y", dist.Normal(mu, jnp.sqrt(jnp.append(first, later))), obs=y)

    return model


def gauss_mix(data):
    def model():
        mu = sample("mu", flat(constraints.ordered_vector, (2,)))
        factor("mu_prior", dist.Normal(0, 2).log_prob(mu).sum())
        sigma = sample("sigma", dist.HalfNormal(2).expand([2]))
        theta = sample("theta", dist.Beta(5, 5))
        first, second = (dist.Normal(mu[k], sigma[k]).log_prob(data["y"]) for k in (0, 1))
        factor("y", jnp.logaddexp(jnp.log(theta) + first, jnp.log1p(-theta) + second).sum())

    return model


def hmm(data):
    def model():
        transition = jnp.stack([sample(row, dist.Dirichlet(jnp.ones(2))) for row in ("theta1", "theta2")])
        mu = sample("mu", flat(constraints.positive_ordered_vector, (2,)))
        factor("mu_prior", dist.Normal(jnp.array([3.0, 10.0]), 1).log_prob(mu).sum())
        log_emission = -0.5 * (data["y"][:, None] - mu) ** 2
        peak = jax.lax.stop_gradient(log_emission.max(axis=1, keepdims=True))

        def forward(belief, emission):
            joint = belief * emission
            return (joint / joint.sum()) @ transition, joint.sum()

        _, evidence = jax.lax.scan(forward, jnp.full(2, 0.5), jnp.exp(log_emission - peak))
        factor("y", jnp.log(evidence).sum() + peak.sum())

    return model


def gp_pois(data):
    size = int(data["N"])
    decay = -0.5 * (data["x"][:, None] - data["x"]) ** 2

    def model():
        rho = sample("rho", dist.Gamma(25, 4))
        alpha = sample("alpha", dist.HalfNormal(2))
        covariance = alpha**2 * jnp.exp(decay / rho**2) + 1e-10 * np.eye(size)
        f = deterministic("f", jnp.linalg.cholesky(covariance) @ normals("z", size))
        factor("k", (data["k"] * f - jnp.exp(f)).sum())

    return model


def irt(data):
    items, people = data["y"].shape

    def model():
        theta = normals("theta", people, sample("sigma_theta", dist.HalfCauchy(2)))
        a = sample("a", dist.LogNormal(0, sample("sigma_a", dist.HalfCauchy(2))).expand([items]))
        b = normals("b", items, sample("sigma_b", dist.HalfCauchy(2)), sample("mu_b", dist.Normal(0, 5)))
        sample("y", dist.Bernoulli(logits=a[:, None] * (theta - b[:, None])), obs=data["y"])

    return model


def accel_gp(data):
    def curve(suffix):
        decay = -0.25 * data["slambda" + suffix][:, 0] ** 2
        scale = half_student_t("sdgp" + suffix, 3, 36)
        length = sample("lscale" + suffix, dist.InverseGamma(1.124909, 0.0177))
        spectrum = scale * jnp.sqrt(np.sqrt(2 * np.pi) * length) * jnp.exp(length**2 * decay)
        return data["Xgp" + suffix] @ (spectrum * normals("zgp" + suffix, len(decay)))

    def model():
        mean = sample("Intercept", dist.StudentT(3, -13, 36)) + curve("_1")
        log_noise = sample("Intercept_sigma", dist.StudentT(3, 0, 10)) + curve("_sigma_1")
        sample("Y", dist.Normal(mean, jnp.exp(log_noise)), obs=data["Y"])

    return model
