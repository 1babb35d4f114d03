"""Writes tails.csv, the references of TailsTest: python tails.py > tails.csv (needs mpmath).

Each slope is the derivative in the relative change of one argument; it is 0 for a number of trials.
"""
from mpmath import mp, mpf, atan, besseli, beta, betainc, binomial, cos, erf, exp, expm1, fsum, gammainc, inf
from mpmath import log, ncdf, npdf, nstr, pi, quad, sqrt

mp.dps = 60


def lower_beta(a, b, x):
    return betainc(a, b, 0, x, regularized=True)


def t_tail(nu, z):
    return lower_beta(nu / 2, mpf(1) / 2, nu / (nu + z * z)) / 2


def integral(f, start, end):
    """Integrates a function whose peak is at the start; quad's tolerance is absolute."""
    peak = f(start)
    cuts = [start] + [start + (end - start) / mpf(4) ** k for k in range(8, -1, -1)]
    return peak * abs(quad(lambda t: f(t) / peak, cuts))


def skew_tail(x, m, s, a, side):
    z = (x - m) / s
    return integral(lambda t: 2 * npdf(t) * ncdf(a * t), z, z + 20 * side)


def von_mises(x, m, k):
    return exp(k * cos(x - m)) / (2 * pi * besseli(0, k))


def beta_binomial(k, n, a, b):
    return binomial(n, k) * beta(k + a, n - k + b) / beta(a, b)


def negative_binomial(k, m, s):
    return binomial(k + s - 1, k) * (m / (m + s)) ** k * (s / (m + s)) ** s


FUNCTIONS = {
    "normal cdf": lambda x, m, s: ncdf((x - m) / s),
    "cauchy survival": lambda x, m, s: atan(s / (x - m)) / pi,
    "logNormal cdf": lambda x, m, s: ncdf((log(x) - m) / s),
    "halfNormal cdf": lambda x, s: erf(x / s / sqrt(2)),
    "halfNormal survival": lambda x, s: 2 * ncdf(-x / s),
    "halfCauchy cdf": lambda x, s: 2 * atan(x / s) / pi,
    "halfStudentT survival": lambda x, nu, s: 2 * t_tail(nu, x / s),
    "studentT cdf": lambda x, nu, m, s: t_tail(nu, (x - m) / s),
    "studentT density": lambda x, nu, m, s: (1 + ((x - m) / s) ** 2 / nu) ** (-(nu + 1) / 2)
    / (s * sqrt(nu) * beta(nu / 2, 0.5)),
    "exponential cdf": lambda x, r: -expm1(-r * x),
    "gamma cdf": lambda x, a, r: gammainc(a, 0, r * x, regularized=True),
    "gamma survival": lambda x, a, r: gammainc(a, r * x, inf, regularized=True),
    "inverseGamma cdf": lambda x, a, s: gammainc(a, s / x, inf, regularized=True),
    "beta cdf": lambda x, a, b: lower_beta(a, b, x),
    "beta survival": lambda x, a, b: lower_beta(b, a, 1 - x),
    "laplace cdf": lambda x, m, s: exp((x - m) / s) / 2,
    "logistic survival": lambda x, m, s: 1 / (1 + exp((x - m) / s)),
    "logistic density": lambda x, m, s: exp((x - m) / s) / (s * (1 + exp((x - m) / s)) ** 2),
    "weibull cdf": lambda x, k, s: -expm1(-((x / s) ** k)),
    "weibull survival": lambda x, k, s: exp(-((x / s) ** k)),
    "pareto survival": lambda x, m, a: (m / x) ** a,
    "skewNormal cdf": lambda x, m, s, a: skew_tail(x, m, s, a, -1),
    "skewNormal survival": lambda x, m, s, a: skew_tail(x, m, s, a, 1),
    "skewNormal density": lambda x, m, s, a: 2 / s * npdf((x - m) / s) * ncdf(a * (x - m) / s),
    "vonMises density": von_mises,
    "vonMises cdf": lambda x, m, k: integral(lambda t: von_mises(t, m, k), x, -pi),
    "uniform cdf": lambda x, a, b: (x - a) / (b - a),
    "bernoulli survival": lambda x, p: p,
    "binomialLogit survival": lambda k, n, u: lower_beta(k + 1, n - k, 1 / (1 + exp(-u))),
    "negativeBinomialLog survival": lambda k, u, s: lower_beta(k + 1, s, exp(u) / (exp(u) + s)),
    "bernoulliLogit cdf": lambda x, u: 1 / (1 + exp(u)),
    "binomial cdf": lambda k, n, p: lower_beta(n - k, k + 1, 1 - p),
    "binomialLogit cdf": lambda k, n, u: lower_beta(n - k, k + 1, 1 / (1 + exp(u))),
    "betaBinomial density": beta_binomial,
    "betaBinomial survival": lambda k, n, a, b: fsum(beta_binomial(j, n, a, b) for j in range(int(k) + 1, int(n) + 1)),
    "poisson survival": lambda k, r: gammainc(k + 1, 0, r, regularized=True),
    "poisson cdf": lambda k, r: gammainc(k + 1, r, inf, regularized=True),
    "poissonLog survival": lambda k, u: gammainc(k + 1, 0, exp(u), regularized=True),
    "negativeBinomial density": negative_binomial,
    "negativeBinomial survival": lambda k, m, s: lower_beta(k + 1, s, m / (m + s)),
    "negativeBinomialLog cdf": lambda k, u, s: lower_beta(s, k + 1, s / (exp(u) + s)),
}

# The name and the function, then x, then the arguments.
CASES = """
normal cdf -200 1 2; cauchy survival 1e100 1 2; logNormal cdf 1e-100 1 2; halfNormal cdf 1e-200 2
halfNormal cdf 0.0019 2; halfNormal survival 200 2; halfCauchy cdf 1e-30 2; halfStudentT survival 1e120 3.5 2
studentT cdf -1e200 3.5 1 2; studentT cdf -100 2000 1 2; studentT cdf -1 0.1 1 2; studentT cdf 0.9981 3.5 1 2
studentT density 4 1e14 1 2; exponential cdf 1e-200 2; gamma cdf 1e-200 2.5 1.5; gamma cdf 3000 10000 1.5
gamma cdf 1e-300 0.001 1e-100; gamma cdf 6660 10000 1.5; gamma survival 2000 2.5 1.5; gamma survival 10000 10000 1.5
gamma survival 1 0.001 1.5; inverseGamma cdf 0.0001 2.5 1.5; beta cdf 1e-200 2.5 0.8; beta cdf 0.1 2000 3000
beta survival 0.9999999999 40.5 60.5; beta survival 0.3 0.01 0.02; laplace cdf -5000 1 2; logistic survival 5000 1 2
logistic density 5000 1 2; weibull cdf 1e-200 3 2; weibull survival 200 3 2; pareto survival 1e200 1.5 2.5
skewNormal cdf -30 1 2 4; skewNormal cdf -100 1 2 -4; skewNormal survival 100 1 2 0.01; skewNormal cdf 0.999 1 2 1000
skewNormal density -30 1 2 4; vonMises density 3 0.5 100000; vonMises density 3 0.5 24.9; vonMises density 3 0.5 25.1
vonMises cdf -1 0.5 3000; bernoulliLogit cdf 0 900; binomial cdf 3 5000 0.4; binomialLogit cdf 3 9 900
betaBinomial density 3 9 1e13 2e13; betaBinomial survival 990 1000 2.5 3000; poisson survival 500 3.5
poisson cdf 2 5000; poissonLog survival 0 -900; negativeBinomial density 7 6 1e14; negativeBinomial density 70 6 0.01
negativeBinomial survival 5000 6 4.5; negativeBinomialLog cdf 3 900 4.5; uniform cdf 1e-200 -1e-200 3
bernoulli survival 0 1e-300; binomialLogit survival 0 9 -900; negativeBinomialLog survival 0 -900 4.5
gamma cdf 1e-300 1e-9 1.5
"""

print("name,arguments,x,function,value,slopes")
for case in CASES.strip().replace("\n", ";").split(";"):
    name, function, *numbers = case.split()
    x, *arguments = [mpf(float(number)) for number in numbers]

    def value(k=0, change=0):
        moved = [a * (1 + change) if i == k else a for i, a in enumerate(arguments)]
        return log(FUNCTIONS[f"{name} {function}"](x, *moved))

    step = mpf(10) ** -15
    counted = name.startswith(("binomial", "betaBinomial"))
    slopes = [0 if counted and k == 0 else (value(k, step) - value(k, -step)) / (2 * step) for k in range(len(arguments))]
    print(name, " ".join(numbers[1:]), numbers[0], function, nstr(value(), 17), " ".join(nstr(s, 12) for s in slopes), sep=",")
