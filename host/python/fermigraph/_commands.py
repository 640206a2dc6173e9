"""The commands that start from a network, from results or from the machine."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, Literal, Unpack

import numpy as np

from fermigraph import _core, options
from fermigraph._call import Call
from fermigraph._core import InputError
from fermigraph._inputs import read
from fermigraph._model import Model
from fermigraph._nodes import Nodes
from fermigraph._results import FitResult, Result, merged
from fermigraph._statistics import give_statistics
from fermigraph._tables import frame_columns, is_frame, is_path, reals
from fermigraph.options import Execution, FilePath, Reading, TableOut


class _Reading(Reading, Execution, total=False):
    pass


class _Stats(_Reading, options.Statistics, total=False):
    pass


class _Fitting(_Reading, options.Space, total=False):
    pass


def stats(network: Any, *, per_node: TableOut = False, **keywords: Unpack[_Stats]) -> Result:
    """Statistics of one network, as `fermigraph stats` reports them.

    Args:
        network: Anything that `fermigraph.network` takes.
        per_node: Each node's degree, triangles and clustering: True keeps the table in the
            result, and a path writes it.
        **keywords: `statistics`, `custom`, `convention`, `groups`; those of reading, such as
            `directed`; `device`, `threads`, `progress`. See `fermigraph.options`.
    """
    with Call(_Stats, keywords, per_node=per_node) as call:
        graph = read(network, keywords)
        native = graph._give(call)
        give_statistics(call, graph._nodes)
        call.prepare_files("per_node")
        report = _core.stats(call.job, native, call.keywords)
        return Result(report, call.kept_tables(), [graph._nodes])


def fit(
    network: Any,
    null: Literal["uniform", "fitness", "distance", "fitness+distance"] = "fitness",
    *,
    output: FilePath | None = None,
    **keywords: Unpack[_Fitting],
) -> FitResult:
    """Fits a model by maximum likelihood, as `fermigraph fit` does. The result has it as `model`.

    Args:
        network: Anything that `fermigraph.network` takes. For bare degrees, see `fit_degrees`.
        null: What the model keeps, in expectation: the edges, each degree, the total link length,
            or both of the last two.
        output: Saves the model as JSON.
        **keywords: `positions`, `tree` or `blocks`, with `metric`, `cost` and `drop_unplaced`;
            those of reading, such as `directed`. See `fermigraph.options`.
    """
    with Call(_Fitting, keywords, null=null, output=output) as call:
        graph = read(network, keywords)
        native = graph._give(call)
        call.give_space(graph._nodes)
        call.prepare_files("output")
        fitted, report = _core.fit(call.job, native, call.keywords)
        return FitResult(report, Model(fitted, Nodes(fitted, graph._nodes.originals)))


def temperature(
    data: Any,
    *,
    from_: Literal["degrees", "weights", "fitness"] = "degrees",
    xmin: float | None = None,
    values: bool = False,
    column: str | int | None = None,
    **keywords: Unpack[_Reading],
) -> Result:
    """Estimates the graph temperature from a heavy tail, as `fermigraph temperature` does.

    Args:
        data: A network, or a sequence of the numbers themselves.
        from_: What the numbers are, or which to take from a network.
        xmin: Where the tail starts; by default, where it fits best.
        values, column: A file or a DataFrame holds the numbers themselves, in that column.
    """
    named = {"from_": from_, "xmin": xmin, "column": None if column is None else str(column)}
    with Call(_Reading, keywords, **named) as call:
        bare = isinstance(data, list | tuple | range) or hasattr(data, "ndim")
        if bare and np.ndim(data) == 1:
            call.keywords["numbers"] = reals("data", data)
        elif values or column is not None or from_ == "fitness":
            call.keywords["table"] = data
            if is_frame(data):
                call.give_table("table", frame_columns(data))
            elif not call.give_path("table"):
                raise InputError("give the numbers as a sequence, a DataFrame or a file")
        else:
            call.keywords["network"] = read(data, keywords, from_ == "weights")._give(call)
            call.keywords.pop("read_seconds", None)
        call.prepare_files()
        return Result(_core.temperature(call.job, call.keywords))


def load_result(source: FilePath | Mapping[str, Any]) -> Result:
    """A result from what `--json` printed, `Result.save` wrote or `to_dict` gave."""
    if isinstance(source, Mapping):
        text = json.dumps(source).encode()
    else:
        with Call(Execution, {}, result=source) as call:
            text = _core.read_result(call.job, call.keywords)
    try:
        report = json.loads(text)
    except ValueError:
        report = None
    if not isinstance(report, dict) or "command" not in report:
        name = source if is_path(source) else "this"
        raise InputError(f"{name} is not a result; save one with a command's --json option")
    return Result((text, b""))


def merge(results: Iterable[Result | FilePath | Mapping[str, Any]]) -> Result:
    """Joins results over disjoint sample ranges into that of the single run.

    It refuses ranges that overlap, and different models or seeds.
    """
    if is_path(results) or isinstance(results, Result | Mapping):
        raise TypeError("merge takes a list of results or of paths")
    return merged([part if isinstance(part, Result) else load_result(part) for part in results])


def devices() -> Result:
    """The CPU and the GPUs, or why there is no GPU. It starts CUDA, if there is a driver."""
    with Call(Execution, {}) as call:
        return Result(_core.devices(call.job, call.keywords))


def bench(**keywords: Unpack[Execution]) -> Result:
    """Times fixed workloads on each device. Raises RuntimeError if one gives a wrong answer."""
    with Call(Execution, keywords) as call:
        result = Result(_core.bench(call.job, call.keywords))
    if not all(row["correct"] for row in result["rows"]):
        raise RuntimeError(f"a workload gave a wrong answer; do not trust this build\n{result}")
    return result
