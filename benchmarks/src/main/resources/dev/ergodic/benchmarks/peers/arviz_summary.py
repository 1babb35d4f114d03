"""Prints the median seconds of ArviZ's summary of a file of big-endian doubles, by variable, chain and draw."""

import sys
import time

import arviz
import numpy as np

variables, chains, draws, repeats = map(int, sys.argv[1:5])
values = np.fromfile(sys.argv[5], ">f8").reshape(variables, chains, draws)
data = arviz.from_dict({"posterior": {"x": np.ascontiguousarray(values.transpose(1, 2, 0), float)}})


def seconds():
    began = time.perf_counter()
    arviz.summary(data)
    return time.perf_counter() - began


print(np.median([seconds() for _ in range(repeats)]))
