"""Arrays, matrices and graph objects as pairs of node numbers."""

import gc
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fermigraph._core import InputError
from fermigraph._tables import is_a, is_frame, is_sparse, reals

Listed: TypeAlias = tuple[Any, dict[str, Any]]
"""Pairs of node numbers, and what else the library's ListedEdges holds."""

_MOST_NODES = 2**31 - 1


def from_pairs(array: NDArray[Any], keywords: Mapping[str, Any]) -> Listed:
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
    if "nodes" not in keywords:
        facts["nodes_from_edges"] = True
        if ends.min() > 0:
            facts["notes"] = "nodes are numbered from 0, so node 0 exists although it has no edge"
    if keywords.get("bipartite"):
        # Each column numbers its own layer.
        first, second = (int(end) + 1 for end in ends.max(axis=0, initial=0))
        ends = ends + np.array([0, first])
        return ends, facts | {"nodes": keywords.get("nodes", first + second), "first_layer": first}
    return ends, facts | {"nodes": keywords.get("nodes", int(ends.max(initial=0)) + 1)}


def from_matrix(matrix: Any, bipartite: bool) -> Listed:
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


@contextmanager
def _no_collection() -> Iterator[None]:
    """Making a tuple for each edge would spend most of its time in the garbage collector."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


def from_graph(graph: Any, keywords: Mapping[str, Any]) -> Listed:
    weight = keywords.get("weight", "weight")
    if is_a(graph, "networkx", "Graph"):
        labels = list(graph)
        if set(labels) == set(range(len(labels))):
            labels.sort()
        number = {label: index for index, label in enumerate(labels)}
        cells = list(chain.from_iterable(graph.edges(data=weight)))
        weights = cells[2::3]
        del cells[2::3]
        ends = np.fromiter(map(number.__getitem__, cells), dtype=np.int32)
        layers = [graph.nodes[label].get("bipartite") for label in labels]
    else:
        attributes = graph.vs.attributes()
        labels = graph.vs["name"] if "name" in attributes else list(range(graph.vcount()))
        with _no_collection():
            ends = np.fromiter(chain.from_iterable(graph.get_edgelist()), dtype=np.int32)
        weights = graph.es[weight] if weight in graph.es.attributes() else []
        layers = graph.vs["type"] if "type" in attributes else [None]
    edges = ends.reshape(-1, 2)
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
