"""Randomly reinforced urns, which grow weighted networks, and tests of their dominant edges.

Each step draws an edge with probability proportional to its initial weight plus all that it has
gained, and adds a fresh weight to it.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, TypedDict, Unpack

import numpy as np
from numpy.typing import ArrayLike, NDArray

from fermigraph import _core
from fermigraph._call import Call
from fermigraph._results import Result
from fermigraph._spread import spread
from fermigraph._tables import Columns, frame_columns, is_frame, reals, row_columns
from fermigraph.options import Count, Execution, FilePath, Seeding, Spreading, TableOut

__all__ = ["Analysis", "Log", "Urn", "Urns", "detect", "power", "sample", "simulate", "test"]


class Urn(Seeding, total=False):
    """The keywords of an urn. Give one of `edges`, `nodes` and `urn`."""

    edges: Count | None
    nodes: Count | None
    """An edge for each pair of so many nodes."""
    directed: bool
    initial: float | None
    """Each edge's initial weight; by default 1."""
    weights: str | ArrayLike | None
    """`constant:W`, `uniform:LOW,HIGH`, `gaussian:MEAN,SD,LOW,HIGH`, `lognormal:MU,SIGMA`,
    `empirical:FILE`, or values that are equally likely. By default `constant:1`."""
    dominant: Count | None
    """So many edges, the first, have `dominant_weights`."""
    dominant_weights: str | ArrayLike | None
    urn: FilePath | Mapping[str, Any] | None
    """Any classes: `{"classes": [{"edges": 10, "initial": 1, "weights": "uniform:0,2"}, ...]}`."""


class Analysis(TypedDict, total=False):
    """The keywords of the tests."""

    top: Count | None
    """Tests so many of the heaviest edges; for a log, by default 2000."""
    alpha: float | None
    resamples: Count | None
    gap: float | None
    """Dominated means are taken to be smaller by this share at least; by default 0.25."""
    step: Count | None
    """Between the sizes of Delta_f."""
    paper: bool
    """Leads with the published statistic; in `power`, computes only that."""
    resimulate: bool
    """Also tests that all edges share one law. A log then needs its true `initial` weight."""


class Log(Analysis, Execution, total=False):
    """The keywords of `test` and `detect`."""

    set: FilePath | Sequence[Any] | Any | None
    """In place of `top`, the pairs or edges to test, chosen before the data were seen."""
    seed: Count | None
    per_edge: TableOut
    initial: float | None
    edges: Count | None
    """With `resimulate`, the urn's edges, if some were never drawn."""
    directed: bool
    """By default True."""
    columns: Sequence[str | int] | None
    """Time, source, target and weight, by name or by position from 1."""
    header: bool | None
    comments: bool | None
    pick: Count | None


class _Simulating(Urn, Spreading, total=False):
    checkpoints: Sequence[Count] | None
    output: FilePath | None
    events: TableOut
    per_sample: TableOut
    per_edge: TableOut


class _Power(Urn, Analysis, total=False):
    subset: Count | None
    swap: Count | None
    per_sample: TableOut


class Urns(NamedTuple):
    """A row for each urn, and a column for each edge. Weights leave out the initial weight."""

    draws: NDArray[np.int64]
    weights: NDArray[np.float64]
    seed: int


def sample(samples: Count = 1, *, steps: Count, **keywords: Unpack[Urn]) -> Urns:
    """Runs urns for `steps` draws each, and holds every edge's draws and weight. See `Urn`."""
    with Call(Urn, keywords, samples=samples, steps=steps) as call:
        call.resolve_seed()
        _give_urn(call)
        draws, weights = _core.urn_sample(call.job, call.keywords)
        count, seed, _ = _core.samples_of(call.keywords)
    return Urns(draws.reshape(count, -1), weights.reshape(count, -1), seed)


def simulate(samples: Count = 1, *, steps: Count, **keywords: Unpack[_Simulating]) -> Result:
    """Runs urns in bounded memory, as `fermigraph urn simulate` does.

    Args:
        samples: How many urns.
        steps: The draws in each.
        **keywords: Those of `Urn`; `checkpoints`, earlier steps at which to report; `output`, a
            path; the tables `events`, `per_sample` and `per_edge`, for which True keeps one in the
            result and a path writes it; `executor` and `parts`.
    """
    with Call(_Simulating, keywords, samples=samples, steps=steps) as call:
        call.resolve_seed()
        if "executor" in call.keywords:
            return spread(call, simulate)
        _give_urn(call)
        call.prepare_files("output", "events", "per_sample", "per_edge")
        return Result(_core.urn_simulate(call.job, call.keywords), call.kept_tables())


def power(samples: Count = 1, *, steps: Count, **keywords: Unpack[_Power]) -> Result:
    """Measures the tests' size and power on simulated urns, as `fermigraph urn power` does.

    It takes the keywords of `Urn` and `Analysis`, and `per_sample`. It tests the dominant edges;
    `subset` keeps so many of them, `swap` exchanges so many, and `top` lets each history choose.
    """
    with Call(_Power, keywords, samples=samples, steps=steps) as call:
        call.resolve_seed()
        _give_urn(call)
        call.prepare_files("per_sample")
        return Result(_core.urn_power(call.job, call.keywords), call.kept_tables())


def test(events: Any, **keywords: Unpack[Log]) -> Result:
    """Tests whether some edges of a log are the dominant ones, as `fermigraph urn test` does.

    Args:
        events: A file, a DataFrame or a dict of lists, with the columns time, source, target and
            weight, or time, edge and weight; or a list or an array of such rows.
        **keywords: See `Log` and `Analysis`.
    """
    return _analyze(events, keywords, detect=False)


def detect(events: Any, **keywords: Unpack[Log]) -> Result:
    """Like `test`, and also bounds the dominant set, as `fermigraph urn detect` does."""
    return _analyze(events, keywords, detect=True)


test.__test__ = False  # type: ignore[attr-defined]  # pytest must not collect it.

_HEADERS = {
    "events": {4: ["time", "source", "target", "weight"], 3: ["time", "edge", "weight"]},
    "set": {2: ["source", "target"], 1: ["edge"]},
}


def _analyze(events: Any, keywords: Mapping[str, Any], detect: bool) -> Result:
    with Call(Log, keywords, events=events, detect=detect) as call:
        call.resolve_seed()
        if not call.give_path("events"):
            call.give_table("events", _columns("events", events, call.keywords.get("columns")))
            call.keywords.update(header=True, comments=False)
        named = call.inputs[:1]
        if "set" in call.keywords and not call.give_path("set"):
            call.give_table("set", _columns("set", call.keywords["set"]))
        call.prepare_files("per_edge")
        call.keywords["input"] = named[0] if named else None
        return Result(_core.urn_analyze(call.job, call.keywords), call.kept_tables())


def _columns(name: str, table: Any, chosen: Sequence[str | int] | None = None) -> Columns:
    if is_frame(table) or isinstance(table, Mapping):
        return frame_columns(table, chosen)
    return row_columns(name, table, _HEADERS[name])


def _give_urn(call: Call) -> None:
    if isinstance(call.keywords.get("urn"), Mapping):
        text = json.dumps(call.keywords["urn"], default=np.generic.item)
        call.give_text("urn", text.encode())
    else:
        call.give_path("urn")
    for name in ("weights", "dominant_weights"):
        if not isinstance(call.keywords.get(name, ""), str):
            call.keywords[name] = reals(name, call.keywords[name]).ravel()
