"""Writes multivariate.csv, the references of MultivariateTest: python multivariate.py > multivariate.csv (needs SciPy)."""
import numpy as np
from scipy import stats
from scipy.special import expit, softmax

scale = np.array([[2, 0.6, -0.3], [0.6, 1, 0.2], [-0.3, 0.2, 1.5]])
centre = np.array([0.5, -1, 2])
x = np.array([-0.4, 0.3, 1.1])
shares = np.array([0.2, 0.3, 0.5])
matrix = np.array([[1, 0.2, -0.5], [0.2, 1, 0.1], [-0.5, 0.1, 1]])
# An LKJ matrix has independent partial correlations, whose map to it has a known Jacobian.
r01, r02, r12 = matrix[0, 1], matrix[0, 2], matrix[1, 2]
room = np.sqrt((1 - r01**2) * (1 - r02**2))
stretched = lambda r, b: stats.beta(b, b, loc=-1, scale=2).logpdf(r)
mixed = expit(-1) * stats.multivariate_normal(centre, scale).pdf(x) + expit(1) * stats.multivariate_normal(cov=scale).pdf(x)

print("name,value,log density")
for name, value, density in [
    ("dirichlet", shares, stats.dirichlet([0.7, 2, 3]).logpdf(shares)),
    ("symmetric", shares, stats.dirichlet([2, 2, 2]).logpdf(shares)),
    ("multiNormal", x, stats.multivariate_normal(centre, scale).logpdf(x)),
    ("multiNormalCholesky", [x, x], stats.multivariate_normal(cov=scale).logpdf([x, x - centre]).sum()),
    ("multiStudentT", x, stats.multivariate_t(centre, scale, 5).logpdf(x)),
    ("multiStudentTCholesky", [x, shares], stats.multivariate_t(shape=scale, df=4).logpdf([x, shares]).sum()),
    ("mixture", x, np.log(np.mean([stats.norm(k, 1 + k).pdf(x) for k in range(3)], axis=0)).sum()),
    ("multiMixture", x, np.log(mixed)),
    ("lkj", matrix, stretched(r01, 3) + stretched(r02, 3) + stretched((r12 - r01 * r02) / room, 2.5) - np.log(room)),
    ("wishart", matrix, stats.wishart(6, scale).logpdf(matrix)),
    ("inverseWishart", matrix, stats.invwishart(9, scale).logpdf(matrix)),
    ("categorical", [2, 1], np.log(softmax(centre)[[2, 1]]).sum()),
    ("categoricalLogit", [2, 1], np.log(softmax(centre)[1] / 3)),
    ("orderedLogistic", [1, 3], np.log((expit(0.5) - expit(-1)) * expit(-2))),
    ("orderedProbit", [0, 2], np.log(stats.norm.cdf(-1) * (stats.norm.cdf(2) - stats.norm.cdf(0.5)))),
    ("multinomial", [1, 0, 2], stats.multinomial(3, softmax(centre)).logpmf([1, 0, 2])),
]:
    print(name, " ".join(str(v) for v in np.ravel(value)), float(density), sep=",")
