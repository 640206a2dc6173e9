"""Compares networks with null ensembles."""

import os
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, TypeAlias, Unpack

from fermigraph import _core, options
from fermigraph._call import Call, split_names
from fermigraph._ensemble import Ensemble
from fermigraph._inputs import read
from fermigraph._model import Model
from fermigraph._network import Network
from fermigraph._results import FitResult, Result
from fermigraph._spread import spread
from fermigraph._statistics import give_statistics
from fermigraph._tables import is_a, is_frame, is_path, is_sparse
from fermigraph.options import Count, FilePath, TableOut

Null: TypeAlias = FilePath | Model | FitResult
_Nulls: TypeAlias = list[tuple[str, Model | None]]


class _Testing(
    options.Seeding,
    options.Reading,
    options.Statistics,
    options.Space,
    options.Spreading,
    total=False,
):
    rounds: Count | None
    false_discovery_rate: float | None
    per_node: TableOut
    per_sample: TableOut


def test(
    network: Any,
    null: Null | Sequence[Null] | Mapping[str, Model | FitResult] = "degrees",
    *,
    samples: Count = 1000,
    **keywords: Unpack[_Testing],
) -> Result:
    """Compares a network with a null ensemble, as `fermigraph test` does.

    Args:
        network: Anything that `fermigraph.network` takes. Several go in a list of paths, graphs,
            frames or sparse matrices, in a dict of those by name, or in an `Ensemble` or a stream.
        null: `degrees` keeps every degree exactly. `uniform`, `fitness`, `distance` and
            `fitness+distance` are fitted. A `Model`, or the file of one, is taken as it is.
            A list, or a dict of models by name, gives several side by side.
        samples: How many graphs to draw. No one-sided p-value is below 1/(samples + 1).
        **keywords: `statistics` (names, and functions of a graph), `custom`, `convention`,
            `groups`; `per_node` and `per_sample`, for which True keeps that table in the result
            and a path writes it; `false_discovery_rate`; `rounds`, the length of the chains of
            `degrees`; `positions`, `tree` or `blocks`; those of reading, such as `directed`;
            `seed`, `first_sample`; `device`, `threads`, `progress`; `executor`, `parts`. See
            `fermigraph.options`.
    """
    with Call(_Testing, keywords, samples=samples) as call:
        call.resolve_seed()
        graphs = {name: read(data, keywords) for name, data in _named(network).items()}
        if len(graphs) > 1 and keywords.get("per_sample"):
            raise _core.InputError(
                "per_sample holds the samples of one network; test one at a time"
            )
        if "false_discovery_rate" in call.keywords and not keywords.get("per_node"):
            raise _core.InputError("false_discovery_rate needs per_node")
        for name in options.Reading.__annotations__:
            call.keywords.pop(name, None)
        if "executor" in call.keywords:
            return spread(call, _test, graphs, _nulls(null))
        return _test(graphs, _nulls(null), **call.keywords)


test.__test__ = False  # type: ignore[attr-defined]  # pytest must not collect it.


def _test(graphs: Mapping[str, Network], nulls: _Nulls, samples: Count, **keywords: Any) -> Result:
    with Call(_Testing, keywords, samples=samples) as call:
        natives = [(name, graph._give(call)) for name, graph in graphs.items()]
        nodes = [graph._nodes for graph in graphs.values()]
        call.give_space(nodes[0])
        give_statistics(call, *nodes)
        call.keywords["nulls"] = [(name, model and model._native) for name, model in nulls]
        for name, model in nulls:
            call.inputs += [name] if model is None else model._inputs
        call.prepare_files("per_node", "per_sample")
        call.keywords["input"] = None
        return Result(_core.test(call.job, natives, call.keywords), call.kept_tables(), nodes)


def _is_whole_network(data: Any) -> bool:
    graph = isinstance(data, Network) or is_a(data, "networkx", "Graph")
    return (
        graph or is_a(data, "igraph", "Graph") or is_path(data) or is_frame(data) or is_sparse(data)
    )


def _named(data: Any) -> dict[str, Any]:
    """A file goes by its path, unless it comes twice. Other data need a name only among several."""
    if isinstance(data, Iterator):
        data = list(data)
    if isinstance(data, Mapping) and data and all(map(_is_whole_network, data.values())):
        return {str(name): each for name, each in data.items()}
    many = isinstance(data, list | tuple | Ensemble) and all(map(_is_whole_network, data))
    if not many or len(data) == 0:
        return {_path_of(data) or "": data}
    by_path = {_path_of(each) or f"network {index}": each for index, each in enumerate(data)}
    if len(by_path) == len(data):
        return by_path
    return {f"network {index}": each for index, each in enumerate(data)}


def _path_of(data: Any) -> str | None:
    if isinstance(data, Network):
        return getattr(data._source, "path", None)
    return os.fspath(data) if is_path(data) else None


def _nulls(given: Any) -> _Nulls:
    if isinstance(given, Mapping):
        return [(str(name), _model_of(model)) for name, model in given.items()]
    given = split_names(given)
    nulls = given if isinstance(given, list | tuple) else [given]
    models = sum(not is_path(null) for null in nulls)
    return [
        (os.fspath(null), None)
        if is_path(null)
        else (f"model {index}" if models > 1 else "model", _model_of(null))
        for index, null in enumerate(nulls)
    ]


def _model_of(null: object) -> Model:
    model = null.model if isinstance(null, FitResult) else null
    if not isinstance(model, Model):
        raise TypeError(
            f"null is a {type(null).__name__}; use a name such as 'degrees', or a Model"
        )
    return model
