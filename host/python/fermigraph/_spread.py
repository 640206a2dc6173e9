"""Runs ranges of samples on an executor's workers, and merges their results."""

import functools
import pickle
from collections.abc import Callable
from concurrent import futures
from typing import Any

import numpy as np

from fermigraph import _core
from fermigraph._call import Call
from fermigraph._core import InputError
from fermigraph._results import Result, merged

_DEFAULT_PARTS = 64
_TICK_SECONDS = 0.1


def spread(call: Call, function: Callable[..., Result], *subjects: Any) -> Result:
    """`function(*subjects, **keywords)` over the samples of `call`, whose seed is resolved."""
    keywords = dict(call.keywords)
    executor = keywords.pop("executor")
    if not isinstance(executor, futures.Executor):
        raise TypeError(
            f"executor is a {type(executor).__name__}; use a concurrent.futures.Executor, such as "
            "Dask's client.get_executor()"
        )
    for table in ("per_node", "per_sample", "per_edge", "events"):
        if keywords.get(table):
            raise InputError(f"{table} is not merged across workers; leave it out, or the executor")
    if "output" in keywords and "{}" not in str(keywords["output"]):
        raise InputError("workers cannot share one output; put {} in its name, or leave it out")
    parts = keywords.pop("parts", _DEFAULT_PARTS)
    if not isinstance(parts, int | np.integer) or parts < 1:
        raise InputError(f"parts is {parts!r}; use a whole number from 1")
    count, _, first = _core.samples_of(keywords)
    parts = max(1, min(int(parts), count))
    ends = [first + count * part // parts for part in range(parts + 1)]

    # The keywords stay objects, so that an executor which can send a lambda does.
    packed = pickle.dumps(subjects)
    keywords["progress"] = False
    tasks: list[futures.Future[Result]] = []
    try:
        for part in range(parts):
            own = keywords | {"first_sample": ends[part], "samples": ends[part + 1] - ends[part]}
            tasks.append(executor.submit(_run_part, function, packed, {"first_gpu": part} | own))
        waiting = set(tasks)
        while waiting:
            done, waiting = futures.wait(waiting, _TICK_SECONDS, futures.FIRST_EXCEPTION)
            for task in done:
                task.result()
            call.progress("sampling", 1 - len(waiting) / parts)
    finally:
        for task in tasks:
            task.cancel()
    return merged([task.result() for task in tasks])


def _run_part(function: Callable[..., Result], packed: bytes, keywords: dict[str, Any]) -> Result:
    return function(*_unpacked(packed), **keywords)


@functools.lru_cache(maxsize=1)
def _unpacked(packed: bytes) -> Any:
    """A worker plans a model once for all its parts."""
    return pickle.loads(packed)
