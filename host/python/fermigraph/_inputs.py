"""Networks from files, arrays, sparse matrices, frames, and networkx and igraph graphs."""

import time
from collections.abc import Mapping
from typing import Any, TypeAlias, Unpack

import numpy as np
from numpy.typing import NDArray

from fermigraph import _core, options
from fermigraph._call import Call, chosen
from fermigraph._core import InputError
from fermigraph._network import Network, Reading
from fermigraph._nodes import Nodes
from fermigraph._tables import (
    frame_columns,
    is_a,
    is_frame,
    is_path,
    is_sparse,
    objects,
    reals,
    row_columns,
)

_Listed: TypeAlias = tuple[Any, dict[str, Any]]
"""Pairs of node numbers, and what else the library's ListedEdges holds."""

_MOST_NODES = 2**31 - 1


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
            - an array with a row of two node numbers for each edge, and with `format="edges"`
              perhaps a weight;
            - a list of pairs of labels.
        **keywords: See `fermigraph.options.Reading`. Loops are dropped and repeats merged.
    """
    with Call(_Keywords, keywords) as call:
        return read(data, call.keywords)


def read(data: Any, keywords: Mapping[str, Any], weighted: bool = False) -> Network:
    """`keywords` may hold others than those of reading."""
    start = time.perf_counter()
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
        return not all(isinstance(end, int | float | np.number) for row in data for end in row)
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


def _listed(data: Any, call: Call) -> _Listed:
    if is_a(data, "networkx", "Graph") or is_a(data, "igraph", "Graph"):
        _take_only(call, "a graph", *_ANY_DATA, "weight")
        return _from_graph(data, call.keywords)
    if is_frame(data) or is_sparse(data):
        _take_only(call, "a matrix", *_ANY_DATA, "format")
        return _from_matrix(data, call.keywords.get("bipartite", False))
    array = np.asarray(data)
    if array.dtype.kind in "OU" and array.ndim == 2:
        raise InputError(
            "an array must hold numbers; give labels in a DataFrame or a list of pairs"
        )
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
        return _from_pairs(array, call.keywords)
    _take_only(call, "a matrix", *_ANY_DATA, "format")
    return _from_matrix(array, call.keywords.get("bipartite", False))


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
    could_be_matrix = rows == columns or (
        keywords.get("bipartite") and np.isin(array, (0, 1)).all()
    )
    if could_be_matrix or columns == 3:
        raise InputError(_UNCLEAR.format(array.shape))
    return True


def _from_pairs(array: NDArray[Any], keywords: Mapping[str, Any]) -> _Listed:
    ends = array[:, :2]
    whole = ends.dtype.kind != "f" or (ends == np.floor(ends)).all()
    if not whole or ends.min(initial=0) < 0 or ends.max(initial=0) >= _MOST_NODES:
        raise InputError(
            f"an array of edges needs node numbers from 0 to {_MOST_NODES - 1}; give other labels "
            "in a DataFrame"
        )
    facts: dict[str, Any] = {
        "weights": reals("edges", array[:, 2]) if array.shape[1] == 3 else None
    }
    facts["nodes_from_edges"] = "nodes" not in keywords
    if keywords.get("bipartite"):
        # Each column numbers its own layer.
        first, second = (int(end) + 1 for end in ends.max(axis=0, initial=0))
        ends = ends + np.array([0, first])
        return ends, facts | {"nodes": keywords.get("nodes", first + second), "first_layer": first}
    return ends, facts | {"nodes": keywords.get("nodes", int(ends.max(initial=0)) + 1)}


def _from_matrix(matrix: Any, bipartite: bool) -> _Listed:
    height, width = matrix.shape
    if height != width and not bipartite:
        raise InputError(
            f"the matrix has the shape {matrix.shape}; make it square, or add bipartite=True"
        )
    labels = None
    if is_frame(matrix):
        labels = list(matrix.index)
        if bipartite and set(labels).isdisjoint(matrix.columns):
            labels += list(matrix.columns)
        elif bipartite:
            labels = [f"1:{row}" for row in labels] + [f"2:{column}" for column in matrix.columns]
        elif set(labels) == set(matrix.columns):
            matrix = matrix[labels]
        else:
            raise InputError("the matrix has other labels down than across; add bipartite=True")
    if is_sparse(matrix):
        cells = matrix.tocsr().tocoo()  # Sums the entries of one cell.
        rows, columns, weights = cells.row, cells.col, reals("the matrix", cells.data)
    else:
        matrix = np.asarray(matrix)
        matrix = matrix if matrix.dtype.kind in "biuf" else reals("the matrix", matrix)
        rows, columns = np.nonzero(matrix)
        weights = reals("the matrix", matrix[rows, columns])
    facts = {"nodes": height, "weights": weights, "labels": labels, "matrix": True}
    if bipartite:
        facts |= {"nodes": height + width, "first_layer": height}
    return np.column_stack([rows, columns + (height if bipartite else 0)]), facts


def _from_graph(graph: Any, keywords: Mapping[str, Any]) -> _Listed:
    weight = keywords.get("weight", "weight")
    if is_a(graph, "networkx", "Graph"):
        labels = list(graph)
        if set(labels) == set(range(len(labels))):
            labels.sort()
        number = {label: index for index, label in enumerate(labels)}
        rows = list(graph.edges(data=weight))
        pairs = [(number[source], number[target]) for source, target, _ in rows]
        weights = [row[2] for row in rows]
        layers = [graph.nodes[label].get("bipartite") for label in labels]
    else:
        attributes = graph.vs.attributes()
        labels = graph.vs["name"] if "name" in attributes else list(range(graph.vcount()))
        pairs = graph.get_edgelist()
        weights = graph.es[weight] if weight in graph.es.attributes() else []
        layers = graph.vs["type"] if "type" in attributes else [None]
    edges = np.array(pairs, dtype=np.int32).reshape(-1, 2)
    facts = {"nodes": len(labels), "labels": labels, "directed": graph.is_directed()}
    if any(value is not None for value in weights):
        facts["weights"] = reals(f"the edge attribute {weight}", weights)
    elif "weight" in keywords:
        raise InputError(f"no edge has the attribute {weight!r}; leave out weight")
    if keywords.get("directed") and not graph.is_directed():
        raise InputError("the graph is undirected; convert it with its own method to have arcs")
    if keywords.get("bipartite"):
        if not set(layers) <= {0, 1}:
            raise InputError("each node needs a layer, 0 or 1, as `bipartite` or in igraph `type`")
        order = np.argsort(layers, kind="stable")
        facts |= {"labels": [labels[i] for i in order], "first_layer": layers.count(0)}
        edges = np.argsort(order).astype(np.int32)[edges]
    return edges, facts
