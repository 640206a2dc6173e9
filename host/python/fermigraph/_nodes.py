"""The nodes that a model, its samples and a network are described by."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fermigraph import _core
from fermigraph._tables import objects

Originals: TypeAlias = Sequence[NDArray[Any]]
"""Arrays among whose values are the caller's own labels, of which the library keeps the text."""


def restore_labels(texts: Sequence[str], originals: Originals) -> list[Any]:
    """The objects behind `texts`. If 1 and "1" are both on offer, one kind of column decides."""
    by_kind: dict[str, list[NDArray[Any]]] = {}
    # Reals come last, since they are mostly weights.
    for column in sorted(originals, key=lambda column: column.dtype.kind == "f"):
        by_kind.setdefault(column.dtype.kind, []).append(column)
    found: dict[str, Any] = {}
    for kind, columns in by_kind.items():
        if kind == "f" and all(text in found for text in texts):
            break
        own = {text: value for column in columns for text, value in _by_text(column)}
        if all(text in own for text in texts):
            return [own[text] for text in texts]
        found = own | found
    return [found.get(text, text) for text in texts]


def _by_text(column: NDArray[Any]) -> Iterable[tuple[str, Any]]:
    """Its values, each with the text that the library was given for it."""
    if column.dtype.kind == "O":
        values = column.tolist()
        # Other objects may have no hash, or be equal with different texts, as 1 and 1.0 are.
        if set(map(type, values)) <= {str, int}:
            values = dict.fromkeys(values)
    else:
        # With counts NumPy sorts, which is several times as fast as its hashing.
        values = np.unique(column, return_counts=True)[0].tolist()
    if column.dtype.kind == "f":
        return ((str(value).removesuffix(".0"), value) for value in values)
    return zip(map(str, values), values, strict=True)


class Nodes:
    """Labels are fetched only when they are asked for, since a million take time."""

    def __init__(self, native: _core.Model | _core.Network, originals: Originals = ()) -> None:
        self.count = native.nodes
        self.directed = native.directed
        sizes = native.layer_sizes
        self.layer_sizes = None if sizes is None else (sizes[0], sizes[1])
        self.originals = originals
        self._native = native

    @cached_property
    def texts(self) -> list[str]:
        return self._native.labels

    @cached_property
    def labels(self) -> list[Any] | None:
        labels = restore_labels(self.texts, self.originals) if self.texts else []
        return None if labels == list(range(len(labels))) else labels

    @property
    def names(self) -> Sequence[Any]:
        """The labels, or else the numbers."""
        return self.labels or range(self.count)

    def named(self, numbers: NDArray[np.int32]) -> NDArray[Any]:
        return numbers if self.labels is None else objects(self.labels)[numbers]

    def __getstate__(self) -> dict[str, Any]:
        resolved = {"texts": self.texts, "labels": self.labels, "_native": None}
        return vars(self) | resolved | {"originals": [objects(self.labels or [])]}

    def __str__(self) -> str:
        if self.layer_sizes:
            return "{:,} + {:,} nodes, bipartite".format(*self.layer_sizes)
        return f"{self.count:,} nodes, {'directed' if self.directed else 'undirected'}"


class HasNodes:
    _nodes: Nodes

    @property
    def nodes(self) -> int:
        """How many there are. Edges name them by their numbers, from 0."""
        return self._nodes.count

    @property
    def directed(self) -> bool:
        return self._nodes.directed

    @property
    def labels(self) -> list[Any] | None:
        """Each node's label, or None if nodes go by their numbers. Those from a file are text."""
        return self._nodes.labels

    @property
    def layer_sizes(self) -> tuple[int, int] | None:
        """Of a bipartite graph. The nodes of the first layer come first."""
        return self._nodes.layer_sizes
