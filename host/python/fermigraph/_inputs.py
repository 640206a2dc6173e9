"""Networks from files, arrays, sparse matrices, frames, and networkx and igraph graphs."""

import time
from collections.abc import Iterator, Mapping, Set
from typing import Any, Unpack

import numpy as np
from numpy.typing import NDArray

from fermigraph import _core, options
from fermigraph._call import Call, chosen
from fermigraph._core import InputError
from fermigraph._listings import Listed, from_graph, from_matrix, from_pairs
from fermigraph._network import Network, Reading
from fermigraph._nodes import Nodes
from fermigraph._tables import (
    frame_columns,
    is_a,
    is_frame,
    is_path,
    is_sparse,
    objects,
    row_columns,
)


class _Keywords(options.Reading, options.Execution, total=False):
    pass


def network(data: Any, **keywords: Unpack[_Keywords]) -> Network:
    """Reads a network once, for several calls. Every function that takes one takes all of these.

    Args:
        data: One of
            - a path, in any format that the command line reads;
            - a networkx or igraph graph;
            - a DataFrame, or a dict of lists, of edges, whose columns are found as in a file;
            - a DataFrame whose index and columns are the same labels: an adjacency matrix;
            - a SciPy sparse matrix or a square array: an adjacency matrix;
            - an array with a row of two node numbers, from 0, and perhaps a weight for each edge;
            - a list of tuples of two labels, and perhaps a weight.
        **keywords: See `fermigraph.options.Reading`. Loops are dropped and repeats merged.
    """
    with Call(_Keywords, keywords) as call:
        return read(data, call.keywords)


def read(data: Any, keywords: Mapping[str, Any], weighted: bool = False) -> Network:
    """`keywords` may hold others than those of reading."""
    start = time.perf_counter()
    if isinstance(data, Set | Iterator) or is_a(
        data, "networkx.classes.reportviews", "OutEdgeDataView"
    ):
        data = list(data)
    with Call(_Keywords, chosen(keywords, _Keywords), network=data, weighted=weighted) as call:
        if isinstance(data, Network):
            _take_only(call, "a Network, which is already read")
            return data
        if is_path(data) or _is_edge_table(data, call.keywords):
            native = _read_table(data, call)
        else:
            edges, facts = _listed(data, call)
            if facts.get("labels") is not None:
                call.originals.append(objects(facts["labels"]))
                facts["labels"] = [str(label) for label in facts["labels"]]
            edges = np.ascontiguousarray(edges, dtype=np.int32).reshape(-1, 2)
            native = _core.listed_network(call.job, edges, facts, call.keywords)
        path = call.inputs[0] if call.inputs else None
        reading = Reading(native, path, time.perf_counter() - start)
        return Network(Nodes(native, call.originals), reading)


def _take_only(call: Call, what: str, *allowed: str) -> None:
    for name in options.Reading.__annotations__:
        if name in call.keywords and name not in allowed:
            raise InputError(f"{name} does not apply to {what}; leave it out")


_ANY_DATA = ("directed", "bipartite", "drop_zero_weights")


def _is_edge_table(data: Any, keywords: Mapping[str, Any]) -> bool:
    if is_frame(data):
        if "format" in keywords:
            return bool(keywords["format"] != "matrix")
        if set(data.index) == set(data.columns):
            if len(data) in (2, 3) and is_a(data.columns, "pandas", "RangeIndex"):
                raise InputError(_UNCLEAR.format(data.shape))
            return False
        # Labels down the side of nothing but numbers make a biadjacency matrix.
        cells = data.index.dtype.kind == "O" and all(own.kind in "biuf" for own in data.dtypes)
        return not (cells and keywords.get("bipartite") and "columns" not in keywords)
    if isinstance(data, list | tuple) and data and isinstance(data[0], list | tuple):
        numbers = (isinstance(cell, int | float | np.number) for row in data for cell in row)
        as_array = "nodes" in keywords or keywords.get("format") == "matrix"
        return not ((as_array or isinstance(data[0], list)) and all(numbers))
    if isinstance(data, Mapping) and "columns" not in keywords and "source" not in data:
        raise InputError(
            "a dict of edges needs the lists source and target, or others named by columns; pass "
            "lists of neighbours through networkx.Graph"
        )
    return isinstance(data, Mapping)


def _read_table(data: Any, call: Call) -> _core.Network:
    if call.give_path("network"):
        _take_only(call, "a file", *_ANY_DATA, "columns", "format", "header", "comments", "pick")
    else:
        _take_only(call, "a table of edges", *_ANY_DATA, "columns", "format", "pick")
        if isinstance(data, list | tuple):
            headers = {2: ["source", "target"], 3: ["source", "target", "weight"]}
            columns = row_columns("a list of edges", data, headers)
        else:
            columns = frame_columns(data, call.keywords.get("columns"))
        call.give_table("network", columns)
        call.keywords.update(format="edges", header=True, comments=False)
    return _core.read_network(call.job, call.keywords)


def _listed(data: Any, call: Call) -> Listed:
    if is_a(data, "networkx", "Graph") or is_a(data, "igraph", "Graph"):
        _take_only(call, "a graph", *_ANY_DATA, "weight")
        return from_graph(data, call.keywords)
    if is_frame(data) or is_sparse(data):
        _take_only(call, "a matrix", *_ANY_DATA, "format")
        return from_matrix(data, call.keywords.get("bipartite", False))
    array = np.asarray(data)
    if array.dtype.kind in "OU" and array.ndim == 2:
        raise InputError(
            "an array must hold numbers; give labels in a DataFrame or a list of pairs"
        )
    if array.size == 0 and "nodes" not in call.keywords:
        raise InputError("there is no edge in the network; for an empty graph, give nodes")
    if array.shape == (0,):
        array = array.reshape(0, 2)
    if array.ndim == 1:
        raise InputError(
            "one row of numbers is no network; for degrees, use fermigraph.fit_degrees"
        )
    if array.ndim != 2:
        raise TypeError(
            f"a network cannot be made of this {type(data).__name__}; give a path, a networkx or "
            "igraph graph, a DataFrame, a sparse matrix or an array"
        )
    if _holds_edges(array, call.keywords):
        _take_only(call, "an array of edges", *_ANY_DATA, "format", "nodes")
        return from_pairs(array, call.keywords)
    _take_only(call, "a matrix", *_ANY_DATA, "format")
    return from_matrix(array, call.keywords.get("bipartite", False))


_UNCLEAR = "the shape {} could be edges or a matrix; add format='edges' or format='matrix'"


def _holds_edges(array: NDArray[Any], keywords: Mapping[str, Any]) -> bool:
    rows, columns = array.shape
    form = keywords.get("format")
    if form is not None:
        if form not in ("edges", "matrix") or (form == "edges" and columns not in (2, 3)):
            raise InputError(f"format is {form!r}; use 'matrix', or 'edges' with 2 or 3 columns")
        return bool(form == "edges")
    if columns not in (2, 3):
        return False
    # Of three signs of a matrix that is not square, two suffice.
    signs = [columns == 3, bool(keywords.get("bipartite")), np.isin(array[:100], (0, 1)).all()]
    if rows == columns or sum(signs) >= 2:
        raise InputError(_UNCLEAR.format(array.shape))
    return True
