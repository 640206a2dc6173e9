"""Exact, fast ensembles of random networks, on the CPU or a GPU.

    import fermigraph as fg

    model = fg.fitness(nodes=10**6, temperature=1.5, mean_degree=20, seed=1)
    ensemble = model.sample(10, seed=1)       # .edges, .offsets; ensemble[3].to_networkx()
    summary = model.statistics(1000, seed=1)  # no graph is stored
    fg.test(graph, samples=10_000).to_pandas()

Functions and keywords mirror the command line's commands and options, with equal results for equal
seeds. `fermigraph.options` describes the keywords that several functions share.
"""

import os

from fermigraph import _core, options, urn
from fermigraph._commands import bench, devices, fit, load_result, merge, stats, temperature
from fermigraph._core import InputError
from fermigraph._ensemble import DeviceEnsemble, Ensemble
from fermigraph._inputs import network
from fermigraph._model import Model
from fermigraph._models import (
    fit_degrees,
    fitness,
    lattice,
    load_model,
    pairs,
    points,
    ring,
    tree,
    uniform,
    weights,
)
from fermigraph._network import Network
from fermigraph._results import FitResult, Result
from fermigraph._test import test

__version__ = _core.version
__all__ = [
    "DeviceEnsemble",
    "Ensemble",
    "FitResult",
    "InputError",
    "Model",
    "Network",
    "Result",
    "bench",
    "devices",
    "fit",
    "fit_degrees",
    "fitness",
    "lattice",
    "load_model",
    "load_result",
    "merge",
    "network",
    "options",
    "pairs",
    "points",
    "ring",
    "stats",
    "temperature",
    "test",
    "tree",
    "uniform",
    "urn",
    "weights",
]

os.register_at_fork(before=_core.release_threads)
