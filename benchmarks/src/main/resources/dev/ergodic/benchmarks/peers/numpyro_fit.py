"""Fits one posterior with NumPyro's NUTS, on one core and in double precision.

usage: numpyro_fit.py NAME DATA.json diagonal|dense SEED CHAINS DRAWS

Writes chain_1.csv, ... with Stan's column names and timing comment, so that one reader serves both
peers. Warm-up and sampling are one compiled function, and the clock starts after its compilation.
"""

import json
import os
import sys
import time

os.environ["XLA_FLAGS"] = "--xla_cpu_multi_thread_eigen=false"
if hasattr(os, "sched_setaffinity"):
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import jax
import numpy as np
import numpyro

import numpyro_models

WARMUP = 1000


def chain_function(model, dense, draws):
    def chain(key):
        kernel = numpyro.infer.NUTS(model, dense_mass=dense)

        def step(state, _):
            state = kernel.sample(state, (), {})
            return state, (state.z, -state.potential_energy, state.num_steps, state.diverging)

        start = kernel.init(key, WARMUP, None, (), {})
        _, (positions, log_density, steps, diverging) = jax.lax.scan(step, start, length=WARMUP + draws)
        kept = jax.tree.map(lambda values: values[WARMUP:], positions)
        variables = jax.vmap(kernel.postprocess_fn((), {}))(kept)
        return variables, log_density[WARMUP:], steps, diverging[WARMUP:]

    return chain


def write(path, variables, log_density, steps, diverging, seconds):
    columns = {"lp__": log_density, "n_leapfrog__": steps[WARMUP:], "divergent__": diverging}
    for name, values in variables.items():
        if values.ndim == 1:
            columns[name] = values
        else:
            columns.update({f"{name}.{i + 1}": values[:, i] for i in range(values.shape[1])})
    footer = f"# {seconds:.6f} seconds (Total)\n# {steps[:WARMUP].sum()} gradients (Warm-up)"
    np.savetxt(path, np.column_stack(list(columns.values())), "%.9g", ",", "\n", ",".join(columns), footer, "")


def main(name, data_file, metric, seed, chains, draws):
    numpyro.enable_x64()
    numpyro.enable_validation(False)
    with open(data_file, encoding="utf-8") as file:
        data = {key: np.asarray(value) for key, value in json.load(file).items()}
    keys = jax.random.split(jax.random.PRNGKey(int(seed)), int(chains))
    chain = chain_function(getattr(numpyro_models, name)(data), metric == "dense", int(draws))
    compiled = jax.jit(chain).lower(keys[0]).compile()
    for number, key in enumerate(keys, start=1):
        start = time.perf_counter()
        result = jax.block_until_ready(compiled(key))
        seconds = time.perf_counter() - start
        write(f"chain_{number}.csv", *jax.device_get(result), seconds)


if __name__ == "__main__":
    main(*sys.argv[1:])
