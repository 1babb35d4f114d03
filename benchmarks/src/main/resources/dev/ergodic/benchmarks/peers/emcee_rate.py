"""Times emcee's stretch move on a standard normal, and writes evaluations a second to a file, one line for each way."""

import sys
import time

import emcee
import numpy as np

dimension, walkers, steps, repeats = map(int, sys.argv[1:5])


def one_walker(x):
    return -0.5 * np.dot(x, x)


def all_walkers(x):
    return -0.5 * np.einsum("ij,ij->i", x, x)


def rate(log_density, vectorize, seed):
    start = np.random.default_rng(seed).uniform(-2, 2, (walkers, dimension))
    sampler = emcee.EnsembleSampler(walkers, dimension, log_density, vectorize=vectorize)
    began = time.perf_counter()
    sampler.run_mcmc(start, steps)
    return walkers * (steps + 1) / (time.perf_counter() - began)


with open(sys.argv[5], "w", encoding="utf-8") as out:
    for function, vectorized in ((one_walker, False), (all_walkers, True)):
        print(np.median([rate(function, vectorized, seed) for seed in range(repeats)]), file=out)
