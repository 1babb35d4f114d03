"""Writes slopes.csv, the references of SlopedTest: python slopes.py > slopes.csv (needs mpmath).

Each row has the three inputs of a function, its value, and its slopes in the second and third inputs.
"""
import math

from mpmath import mp, mpf, betainc, cos, exp, gammainc, inf, log, log1p, nstr, pi, quad

mp.dps = 60


def log_tail(near, far):
    """Takes whichever tail is the smaller, so that a probability near one keeps its digits."""
    p = near()
    return log(p) if p < 0.5 else log1p(-far())


def gamma_tails(log_x, a):
    x = exp(log_x)
    return lambda: gammainc(a, 0, x, regularized=True), lambda: gammainc(a, x, inf, regularized=True)


def beta(log_odds, a, b):
    return log_tail(
        lambda: betainc(a, b, 0, 1 / (1 + exp(-log_odds)), regularized=True),
        lambda: betainc(b, a, 0, 1 / (1 + exp(log_odds)), regularized=True),
    )


def show(name, inputs, *results):
    print(name, *inputs, *[nstr(r, 17) if abs(r) > 1e-300 else 0 for r in results], sep=",")


def differentiate(name, function, *inputs):
    a, b, c = map(mpf, inputs)
    h = mpf(10) ** -20
    in_b = (function(a, b * (1 + h), c) - function(a, b * (1 - h), c)) / (2 * h * b)
    in_c = (function(a, b, c * (1 + h)) - function(a, b, c * (1 - h))) / (2 * h * c) if c else 0
    show(name, inputs, function(a, b, c), in_b, in_c)


print("function,a,b,c,value,slope in b,slope in c")
for shape in [1e-9, 0.02, 1, 2.5, 19, 300.5, 5000.5]:
    switch = shape + 1 + math.sqrt(shape)
    for x in [1e-30, shape / 3, shape, switch * 0.99999, switch * 1.00001, 2 * shape + 9, 1e9]:
        point = round(math.log(x), 7), shape, 0
        differentiate("lower", lambda u, a, _: log_tail(*gamma_tails(u, a)), *point)
        differentiate("upper", lambda u, a, _: log_tail(*reversed(gamma_tails(u, a))), *point)

for shapes in [(1e-7, 2), (0.01, 0.02), (1, 1), (3, 2), (1.7, 0.5), (19, 12.5), (45, 700), (1e5, 0.5)]:
    for first, second in dict.fromkeys([shapes, shapes[::-1]]):
        for offset in [-40, -2, -1e-7, 1e-7, 2]:
            if max(shapes) < 1e4 or abs(offset) < 9:
                differentiate("beta", beta, round(math.log((first + 1) / (second + 1)) + offset, 9), first, second)

with mp.workdps(25):
    for kappa in [1e-6, 2, 19, 21, 60, 1e4]:
        for start, end in [(0, 3.14), (-0.3, 2), (1, 1.001), (2.5, 3.9), (0.2, 6.2)]:
            turns = [mpf(start)] + [t for t in (0, pi) if start < t < end] + [mpf(end)]
            shares = [0, 1e-4, 1e-3, 0.01, 0.05, 0.2]
            cuts = sorted({p + (q - p) * f for p, q in zip(turns, turns[1:]) for s in shares for f in (s, 1 - s)})
            peak = max(cos(t) for t in turns)
            mass = quad(lambda t: exp(kappa * (cos(t) - peak)), cuts)
            drop = quad(lambda t: exp(kappa * (cos(t) - peak)) * (cos(t) - 1), cuts)
            show("arc", (start, end, kappa), log(mass) + kappa * (peak - 1), 0, drop / mass)
